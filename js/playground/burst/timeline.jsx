// A row for each event: when its run queued, waited and executed, and in words what came of it.

import { counted } from "../ui/words.js";

/** @import { BurstResult, BurstRun, SeedFate } from "#core" */

const MARKS = {
  queued: "event queues a run",
  waiting: "waiting",
  replaced: "replaced, and so dropped",
  executing: "executing",
  refusing: "refusing a backlog over the cap",
};

export function Legend() {
  return (
    <ul class="legend hint" aria-label="Legend">
      {Object.entries(MARKS).map(([mark, meaning]) => (
        <li key={mark}>
          <i class={`mark ${mark}`} /> {meaning}
        </li>
      ))}
    </ul>
  );
}

/** @param {{ result: BurstResult, seconds: number }} props */
export function Timeline({ result, seconds }) {
  return (
    <div class="timeline">
      <ol>
        {result.runs.map((run, index) => (
          <li key={index}>
            <p>
              <span>
                <b>Run {index + 1}</b>{" "}
                {run.seed ? `PR #${run.number} merged` : `issue #${run.number} opened`}
              </span>{" "}
              {run.seed && <Fate run={run} fate={run.seed} />}
            </p>
            <Track run={run} seconds={seconds} />
            <p class="hint">{deedsOf(run)}</p>
          </li>
        ))}
      </ol>
      <p class="axis hint" aria-hidden="true">
        {[0, seconds / 2, seconds].map((time) => (
          <span key={time}>{Math.round(time)} s</span>
        ))}
      </p>
    </div>
  );
}

/** @param {{ run: BurstRun, seconds: number }} props */
function Track({ run: { queuedAt, startedAt, endedAt, refused }, seconds }) {
  const percent = (/** @type {number} */ time) => `${(100 * time) / seconds}%`;
  /** @type {(mark: keyof typeof MARKS, from: number, to?: number) => import("preact").VNode} */
  const draw = (mark, from, to) => (
    <i
      class={`mark ${mark}`}
      style={{ left: percent(from), width: to === undefined ? undefined : percent(to - from) }}
    />
  );
  return (
    <div class="track">
      {draw("waiting", queuedAt, startedAt ?? endedAt)}
      {startedAt !== undefined && draw(refused ? "refusing" : "executing", startedAt, endedAt)}
      {endedAt > queuedAt && draw("queued", queuedAt)}
      {startedAt === undefined && draw("replaced", endedAt)}
    </div>
  );
}

/** @param {{ run: BurstRun, fate: SeedFate }} props */
function Fate({ run, fate }) {
  switch (fate.kind) {
    case "created":
      return (
        <span class="pill good">
          {run.startedAt === undefined ? "recovered" : "seeded"} by run {fate.run + 1}
        </span>
      );
    case "duplicated":
      return <span class="pill bad">{fate.seeds} seeds</span>;
    case "refused":
      return <span class="pill wary">seed waits</span>;
    case "lost":
      return <span class="pill bad">no seed</span>;
  }
}

/** @param {BurstRun} run */
function deedsOf({ startedAt, endedAt, spawned, eventsCounted, refused, overwrote }) {
  if (startedAt === undefined) return `dropped at ${Math.round(endedAt)} s`;
  const deeds = [
    eventsCounted > 0 && `counted ${counted(eventsCounted, "event")}`,
    spawned.length > 0 && `seeded ${spawned.map((pull) => `#${pull}`).join(", ")}`,
    overwrote > 0 && `overwrote ${counted(overwrote, "ledger update")}`,
    refused && "refused",
  ];
  return deeds.filter(Boolean).join(" · ") || "found nothing to do";
}
