import { LongList } from "../ui/long-list.jsx";
import { Sentence } from "../ui/prose.jsx";
import { capitalised } from "../ui/words.js";

/** @param {{ writes: import("#core").WriteReport[] }} props */
export function Writes({ writes }) {
  return (
    <LongList class="writes card" entries={writes}>
      {({ description, reason }) => (
        <li>
          <b>
            <Sentence text={capitalised(description)} />
          </b>{" "}
          <span class="hint">
            <Sentence text={reason} />
          </span>
        </li>
      )}
    </LongList>
  );
}
