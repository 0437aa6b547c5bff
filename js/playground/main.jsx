// Starts the page.

import { render } from "preact";
import { useState } from "preact/hooks";
import { BurstView } from "./burst/view.jsx";
import { restartCore } from "./core.js";
import { FixtureView } from "./fixture/view.jsx";
import { useStore } from "./state/use-store.js";

const VIEWS = [
  { name: "fixture", title: "Try a fixture", View: FixtureView },
  { name: "burst", title: "Watch dropped runs recover", View: BurstView },
];

function Playground() {
  const { state, update, isAddressWhole } = useStore();
  const [restarts, setRestarts] = useState(0);

  function retry() {
    restartCore();
    setRestarts(restarts + 1);
  }

  return (
    <>
      <nav class="tabs" aria-label="Views">
        {VIEWS.map(({ name, title }) => (
          <a key={name} href={`#${name}`} aria-current={name === state.view && "page"}>
            {title}
          </a>
        ))}
        <p class="address hint" aria-live="polite">
          {isAddressWhole
            ? "The address holds this view, with your changes."
            : "This fixture is too large for an address. To share it, download it."}
        </p>
      </nav>
      {/* A new key makes a view ask the restarted core again. Hiding one keeps its undo history. */}
      {VIEWS.map(({ name, View }) => (
        <div key={`${name} ${restarts}`} hidden={name !== state.view}>
          <View state={state} update={update} onRetry={retry} />
        </div>
      ))}
    </>
  );
}

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
main.replaceChildren();
render(<Playground />, main);
