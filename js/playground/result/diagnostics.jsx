import { LongList } from "../ui/long-list.jsx";
import { Paragraphs, Sentence } from "../ui/prose.jsx";
import { capitalised } from "../ui/words.js";

/** @type {Record<import("#core").Severity, string>} */
const TONES = { error: "bad", warning: "wary", notice: "plain" };

/** @param {{ diagnostics: import("#core").Diagnostic[] }} props */
export function Diagnostics({ diagnostics }) {
  return (
    <LongList class="diagnostics" entries={diagnostics}>
      {({ severity, code, message, help }) => (
        <li class={TONES[severity]}>
          <p class="code">
            {severity}[{code}]
          </p>
          <p class="message">
            <Sentence text={capitalised(message)} />
          </p>
          <Paragraphs text={capitalised(help)} />
        </li>
      )}
    </LongList>
  );
}
