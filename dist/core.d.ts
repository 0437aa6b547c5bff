/**
 * A point in a fixture. Both count from one.
 */
export interface Position {
    line: number;
    column: number;
}

/**
 * Shown to people. It gates nothing.
 */
export type Mode = "CONSOLIDATE" | "GROW" | "EXPLORE" | "DORMANT";

/**
 * The inputs that shape a run. The token is the transport's business.
 */
export type Input = "actuation-enabled" | "dry-run" | "full-scan" | "seed-title" | "seed-body" | "seed-labels" | "spawn-since" | "max-open-seeds" | "review-capacity";

/**
 * The number of a pull request.
 */
export type PullNumber = number;

/**
 * The number of an issue.
 */
export type IssueNumber = number;

/**
 * The output `outcomes`. The numbers in each list ascend.
 */
export interface OutcomesReport {
    available: IssueNumber[];
    claimed: IssueNumber[];
    in_review: IssueNumber[];
    needs_reply: IssueNumber[];
    stalled: IssueNumber[];
    untouched: IssueNumber[];
    /**
     * This and the next two count among the 100 most recently closed seeds.
     */
    finished: number;
    finished_by_outsiders: number;
    dropped: number;
    /**
     * The outsiders who finished a seed, and have had another pull request merged since.
     */
    came_back: number | null;
}

/**
 * Times are seconds from the start of the burst.
 */
export interface BurstRun {
    /**
     * The pull request that was merged, or the issue that was opened.
     */
    number: number;
    /**
     * What became of the pull request's seed. Absent for an issue.
     */
    seed?: SeedFate;
    queuedAt: number;
    /**
     * Absent if it was dropped.
     */
    startedAt?: number;
    /**
     * When it finished, or was replaced.
     */
    endedAt: number;
    /**
     * The parents whose seeds it created.
     */
    spawned: PullNumber[];
    eventsCounted: number;
    /**
     * Whether it failed because the backlog was too large.
     */
    refused: boolean;
    /**
     * How many ledger updates by other runs it overwrote without having read them.
     */
    overwrote: number;
}

/**
 * To be sent once, following no redirect.
 */
export interface Request {
    method: string;
    url: string;
    headers: [string, string][];
    body?: string;
    timeoutMs: number;
}

/**
 * What a session wants next.
 */
export type Step = { kind: "send"; exchange: Exchange } | { kind: "done"; outcome: Outcome };

/**
 * What the host is to do next: wait, then send all of `requests` at once.
 */
export interface Exchange {
    waitMs: number;
    requests: Request[];
    /**
     * Something to show a person who is kept waiting.
     */
    progress?: string;
}

/**
 * What to change in a fixture before running it.
 */
export interface Options {
    /**
     * The Action's inputs, over those of the fixture and of the workflow.
     */
    inputs?: Partial<Record<Input, string | number | boolean>>;
    /**
     * The YAML of a workflow. ACE's step in it gives the inputs, and the guard judges it.
     */
    workflow?: string | undefined;
    /**
     * The name by which messages refer to `workflow`.
     */
    workflowPath?: string | undefined;
    /**
     * Whether the default branch is protected.
     */
    protected?: boolean | undefined;
    /**
     * The name of an event that replaces the fixture's trigger, such as `push`.
     */
    event?: string | undefined;
    /**
     * When the run starts, such as `2027-01-02T12:00:00Z`.
     */
    now?: string | undefined;
}

/**
 * Where a fixture is opened, which decides how large it may be.
 */
export type Host = "node" | "browser";

export interface Burst {
    /**
     * The same seed gives the same burst.
     */
    seed: number;
    /**
     * How many `growth:spawn` pull requests are merged.
     */
    merges: number;
    /**
     * How many issues are opened meanwhile.
     */
    issues: number;
    /**
     * The time within which all of that happens.
     */
    spreadSeconds: number;
    /**
     * How long a run holds its group, half of it before its first request.
     */
    runSeconds: number;
}

export interface BurstResult {
    design: Design;
    verdict: Verdict;
    /**
     * For a backlog over the cap: what a maintainer does next, and what came of trying that.
     */
    wayOut?: string;
    /**
     * One for each event, in the order of the events.
     */
    runs: BurstRun[];
    runsDropped: number;
    runsFailed: number;
    seedsCreated: number;
    /**
     * Parents left without a seed by a run that failed and said so.
     */
    seedsRefused: number;
    /**
     * Parents left without a seed, and nobody told.
     */
    seedsLost: number;
    /**
     * Seeds beyond the first of their parent.
     */
    seedsDuplicated: number;
    /**
     * Events that the ledger lacks in the end.
     */
    eventsUncounted: number;
    /**
     * Ledger updates that another run overwrote without having read them.
     */
    updatesOverwritten: number;
}

export interface Diagnostic {
    /**
     * A heading of the troubleshooting page.
     */
    code: string;
    severity: Severity;
    message: string;
    /**
     * The remedy. Its indented lines are commands or YAML.
     */
    help: string;
    /**
     * Where a fixture went wrong.
     */
    position?: Position;
}

export interface Figures {
    credit: number;
    reviewLoad: number;
    totalEvents: number;
    counts: Record<string, number>;
}

export interface Gate {
    /**
     * The default branch is protected.
     */
    protected: boolean;
    /**
     * `actuation-enabled` is exactly `true`.
     */
    enabled: boolean;
}

export interface Given {
    protected: boolean;
    enabled: boolean;
    /**
     * The input `dry-run`. A plan writes nothing either way.
     */
    dryRun: boolean;
    event: string;
    now: string;
}

export interface LedgerReport {
    /**
     * Absent while there is no ledger.
     */
    issue?: IssueNumber;
    mode: Mode;
    modeReason: string;
    gate: Gate;
    /**
     * How to open the gate, if it is shut.
     */
    gateAdvice?: string;
    /**
     * How many events of each kind this run counts.
     */
    events: Record<string, number>;
    before?: Figures;
    after: Figures;
    /**
     * The ledger's Markdown as of this run, whether or not it needs writing.
     */
    body: string;
}

export interface Outcome {
    report: Report;
    /**
     * 0, or 1 for a refusal, 2 for bad input, 3 for a failed request.
     */
    exitCode: number;
    isBadInput: boolean;
    /**
     * The whole report, for a terminal, with each new seed in full.
     */
    text: string;
    /**
     * The runner's log: plain lines, then one annotation for each diagnostic.
     */
    log: string[];
    annotations: [Severity, string][];
    /**
     * The job summary, in Markdown.
     */
    summary: string;
    /**
     * The Action's outputs, by name.
     */
    outputs: [string, string][];
}

export interface ParentReport {
    pull: PullNumber;
    status: ParentStatus;
    seed?: IssueNumber;
}

export interface Reference {
    number: number;
    title: string;
    isOpen: boolean;
}

export interface Report {
    /**
     * Whether nothing was written, by request.
     */
    dryRun: boolean;
    /**
     * In the order in which they are performed.
     */
    writes: WriteReport[];
    /**
     * Each merged `growth:spawn` pull request, in merge order. Only a preview is sure to list
     * those that are served.
     */
    parents: ParentReport[];
    /**
     * Absent if the run stopped before it had a plan.
     */
    ledger?: LedgerReport;
    /**
     * What became of the seeds. Absent if that has never been read.
     */
    outcomes?: OutcomesReport;
    /**
     * The same in Markdown, as the ledger words it.
     */
    outcomesText?: string;
    /**
     * What was skipped or refused, and why.
     */
    diagnostics: Diagnostic[];
}

export interface Response {
    /**
     * Absent if no answer came. The body then says why.
     */
    status?: number | undefined;
    /**
     * With names in lower case.
     */
    headers?: Record<string, unknown>;
    /**
     * Parsed if it was JSON, and otherwise text.
     */
    body?: unknown;
}

export interface Trial {
    outcome: Outcome;
    /**
     * What the run was given. Absent if the fixture could not be read.
     */
    given?: Given;
    /**
     * After applying: the repository as the run left it, with a scheduled run a minute later.
     */
    fixture?: string;
}

export interface WriteReport {
    kind: WriteKind;
    status: WriteStatus;
    description: string;
    reason: string;
    /**
     * The issue written to, or the one created.
     */
    issue?: IssueNumber;
    parent?: PullNumber;
    /**
     * The labels created or added.
     */
    labels: string[];
    title?: string;
    body?: string;
}

export type Act = { kind: "comment"; number: number; by: Role; body: string } | { kind: "toggle-box"; number: number; index: number };

export type Design = "converging" | "trigger-only" | "group-per-pull";

export type ParentStatus = "served" | "spawned" | "due" | "queued" | "withheld" | "refused" | "doubtful";

export type Role = "maintainer" | "newcomer";

export type SeedFate = { kind: "created"; run: number } | { kind: "duplicated"; seeds: number } | { kind: "refused" } | { kind: "lost" };

export type Severity = "notice" | "warning" | "error";

export type Verdict = "nothing-lost" | "over-the-cap" | "silent-damage" | "damage-and-failure";

export type WriteKind = "create-label" | "label-seed" | "restore-marker" | "adopt-ledger" | "create-ledger" | "update-ledger" | "create-seed";

export type WriteStatus = "planned" | "done" | "skipped" | "failed";


