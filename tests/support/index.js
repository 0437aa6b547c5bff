// All that a test of the Action needs, from one place.

export * from "../fake-github/index.js";
export * from "./certificate.js";
export * from "./entries.js";
export * from "./expectations.js";
export * from "./inspect.js";
export * from "./proxy.js";
export * from "./run-action.js";
export * from "./runner-environment.js";
export * from "./story.js";
