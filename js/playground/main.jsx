// Starts the page.

import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { BurstView } from "./burst/view.jsx";
import { FixtureView } from "./fixture/view.jsx";

/** Each view has a fragment, so that it can be linked to. The first is the default. */
const VIEWS = [
  { fragment: "#fixture", title: "Try a fixture", View: FixtureView },
  { fragment: "#burst", title: "Watch dropped runs recover", View: BurstView },
];

function Playground() {
  const fragment = useFragment();
  const current = VIEWS.find((view) => view.fragment === fragment) ?? VIEWS[0];
  return (
    <>
      <nav class="tabs" aria-label="Views">
        {VIEWS.map((view) => (
          <a key={view.fragment} href={view.fragment} aria-current={view === current && "page"}>
            {view.title}
          </a>
        ))}
      </nav>
      {/* Hidden rather than removed, so that a look at the other view loses no edit. */}
      {VIEWS.map((view) => (
        <div key={view.fragment} hidden={view !== current}>
          <view.View />
        </div>
      ))}
    </>
  );
}

function useFragment() {
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => {
    const follow = () => setFragment(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return fragment;
}

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
main.replaceChildren();
render(<Playground />, main);
