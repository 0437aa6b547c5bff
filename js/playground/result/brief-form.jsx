// Lets a person comment on a parent whose seed is about to be created.

/** @import { Role, WriteReport } from "#core" */

/** @type {Role[]} */
const ROLES = ["maintainer", "newcomer"];

/**
 * @param {object} props
 * @param {WriteReport[]} props.writes
 * @param {string} props.body
 * @param {boolean} props.isDisabled
 * @param {import("../fixture/actions.js").Actions} props.actions
 */
export function BriefForm({ writes, body, isDisabled, actions }) {
  const parents = writes.flatMap(({ kind, parent }) => (kind === "create-seed" && parent) || []);
  if (parents.length === 0) return null;

  /** @param {import("preact").TargetedSubmitEvent<HTMLFormElement>} event */
  function submit(event) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    const number = Number(fields.get("number"));
    const by = /** @type {Role} */ (fields.get("by"));
    actions.comment({ kind: "comment", number, by, body }).then(() => actions.preview(number));
  }

  return (
    <details class="brief card">
      <summary>
        <b>Write a brief</b> <span class="hint">to give a seed its own title and task</span>
      </summary>
      <form onSubmit={submit}>
        <label class="field comment">
          A comment that starts with /seed
          <textarea
            rows={4}
            value={body}
            onInput={(event) => actions.draftComment(event.currentTarget.value)}
          />
        </label>
        <label class="field">
          On
          <select name="number">
            {parents.map((parent) => (
              <option key={parent} value={parent}>
                PR #{parent}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          Written by
          <select name="by">
            {ROLES.map((role) => (
              <option key={role} value={role}>
                a {role}
              </option>
            ))}
          </select>
        </label>
        <button type="submit" disabled={isDisabled}>
          Comment
        </button>
      </form>
    </details>
  );
}
