#!/usr/bin/env node
import{createRequire}from"node:module";const require=createRequire(import.meta.url);
import{a as c,b as p,c as u,d as l,e as i,f as s,g as d}from"./cli-chunk-EZ53DEG2.js";import"./cli-chunk-NP5WX5RP.js";import{readFileSync as F}from"node:fs";var w=`Shows what ACE would do to a repository. It never writes to GitHub.

Usage:
  ace-growth plan FILE [flags]               plan a fixture or a \`gh api\` issue listing;
                                             FILE is - for standard input
  ace-growth plan --repo OWNER/NAME [flags]  plan a real repository
  ace-growth demo                            watch a burst of dropped runs get repaired
  ace-growth playground [--port N]           serve the playground on this computer

Flags of plan:
  --json                     print the report as JSON
  --workflow FILE            take the inputs from ACE's step in this workflow, and check it;
                             by default, the repository's or the fixture's own

  The Action's inputs, over those in the workflow:
  --actuation-enabled        opt in to creating seeds
  --dry-run                  plan a paused run, which writes nothing
  --full-scan                sweep all issues, not only those that changed
  --seed-title TEXT          a template with {{number}} and {{url}}
  --seed-body TEXT           the same
  --seed-labels LIST         labels besides growth-seed (default: help wanted)
  --spawn-since YYYY-MM-DD   leave out pull requests merged before this day
  --max-open-seeds N         queue new seeds while this many are open (default: no limit)
  --review-capacity N        the load at which credit halves (default: 8)

  With FILE only:
  --protected                take the default branch as protected
  --event NAME               the trigger, such as push or workflow_dispatch
  --now TIME                 when the run starts, such as 2027-01-02T12:00:00Z

  A switch also takes a value, as in --actuation-enabled=false.

Environment, for --repo:
  GH_TOKEN, GITHUB_TOKEN     a token that can read the repository
  GITHUB_API_URL             for GitHub Enterprise Server: https://HOST/api/v3

Exit status:
  0  a run would succeed     2  bad usage, input or fixture
  1  a run would refuse      3  GitHub could not be read`;import{createReadStream as k}from"node:fs";import{readFile as f,stat as b}from"node:fs/promises";process.stdout.on("error",()=>{});async function n(e){let t=await new Promise(r=>process.stdout.write(`${e}
`,r));if(t&&t.code!=="EPIPE")throw new s(`cannot write the output: ${t.message}`,"send it somewhere else")}async function m(e){let t={...e.options,...await T(e.workflowFile)},{report:r,text:o,exitCode:a}="file"in e?await S(e.file,t):await x(e.repository,t);e.json?await n(JSON.stringify(r,null,2)):r.ledger?await n(o):console.error(o),process.exitCode=a}async function T(e){if(e===void 0)return{};let t=await f(e).catch(o=>{throw new s(`cannot read the workflow: ${o.message}`,"check the path")}),r=p(t);if(r===void 0)throw new s("the workflow is not text","save it as UTF-8");return{workflow:r,workflowPath:e}}async function x(e,t){let{carry:r}=await import("./cli-transport-WIAUTGXS.js"),o=c.preview({...process.env},e,t,Date.now()),[a,g]=process.stderr.isTTY?["\r\x1B[K",""]:["",`
`],y=await r(o,E=>process.stderr.write(a+E+g));return process.stderr.write(a),y}async function S(e,t){let r=await v(e).catch(o=>{throw new s(`cannot read the fixture: ${o.message}`,"check the path")});return r instanceof Uint8Array?l(r,t,Date.now()).outcome:r}async function v(e){if(e==="-")return h(process.stdin);let t=await b(e);return t.isFile()?i("node",t.size)??f(e):h(k(e))}async function h(e){let t=[],r=0;for await(let o of e){r+=o.length;let a=i("node",r);if(a)return a;t.push(o)}return Buffer.concat(t)}var I=new URL("../package.json",import.meta.url);async function N(e){switch(e.command){case"help":return n(w);case"version":return n(JSON.parse(F(I,"utf8")).version);case"demo":return n(u());case"playground":return(await import("./cli-serve-6XHSNJK3.js")).servePlayground(e.port);case"plan":return m(e)}}try{await N(d(process.argv.slice(2)))}catch(e){if(!(e instanceof s))throw e;console.error(`error[usage] ${e.message}
  help: ${e.help}`),process.exitCode=2}
