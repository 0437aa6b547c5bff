import { LongList } from "../ui/long-list.jsx";

/** @type {Record<import("#core").ParentStatus, { tone: string, words: string }>} */
const STATUSES = {
  served: { tone: "good", words: "has its seed" },
  spawned: { tone: "good", words: "got its seed" },
  due: { tone: "info", words: "gets a seed now" },
  queued: { tone: "info", words: "waits in the queue" },
  withheld: { tone: "wary", words: "waits for the gate" },
  refused: { tone: "bad", words: "seed refused" },
  doubtful: { tone: "wary", words: "may have its seed" },
};

/**
 * Each parent beside its seed. Those that lack one come first, or a long history would bury them.
 *
 * @param {{ parents: import("#core").ParentReport[] }} props
 */
export function Parents({ parents }) {
  const served = parents.filter(({ status }) => status === "served");
  const others = parents.filter(({ status }) => status !== "served");
  return (
    <LongList class="parents" entries={[...others, ...served]}>
      {({ pull, status, seed }) => (
        <li class="card">
          <b>PR #{pull}</b>{" "}
          <span class={`pill ${STATUSES[status].tone}`}>
            {STATUSES[status].words}
            {seed && ` #${seed}`}
          </span>
        </li>
      )}
    </LongList>
  );
}
