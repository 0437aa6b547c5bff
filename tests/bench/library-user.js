// Plans a parsed fixture as a user's test would, and prints the milliseconds that the call took.

import { readFileSync } from "node:fs";
import { plan } from "ace-growth";

const fixture = JSON.parse(readFileSync(process.argv[2], "utf8"));
const start = performance.now();
plan(fixture);
process.stdout.write(String(performance.now() - start));
