#!/usr/bin/env node
import{createRequire}from"node:module";const require=createRequire(import.meta.url);
import{a as i,b as c,c as p,d as n,e as a,f as l}from"./cli-chunk-JNEBEMCI.js";import"./cli-chunk-TLL6ATXF.js";import{readFileSync as x}from"node:fs";var u=`Shows what ACE would do to a repository. It never writes to GitHub.

Usage:
  ace-growth plan FILE [flags]               plan a fixture or a \`gh api\` issue listing;
                                             FILE is - for standard input
  ace-growth plan --repo OWNER/NAME [flags]  plan a real repository
  ace-growth demo                            watch a burst of dropped runs get repaired
  ace-growth playground [--port N]           serve the playground on this computer

Flags of plan:
  --json                     print the report as JSON

  The Action's inputs:
  --actuation-enabled        opt in to creating seeds
  --dry-run                  plan a paused run, which only reports an unsafe workflow
  --full-scan                sweep all issues, not only those that changed
  --seed-title TEXT          a template with {{number}} and {{url}}
  --seed-body TEXT           the same
  --seed-labels LIST         labels besides growth-seed (default: help wanted)
  --spawn-since YYYY-MM-DD   leave out pull requests merged before this day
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
  1  a run would refuse      3  GitHub could not be read`;import{createReadStream as g}from"node:fs";import{readFile as y,stat as E}from"node:fs/promises";async function h(e){let{report:r,text:t,exitCode:o}="file"in e?await T(e.file,e.options):await b(e.repository,e.options);e.json?console.log(JSON.stringify(r,null,2)):r.ledger?console.log(t):console.error(t),process.exitCode=o}async function b(e,r){let{carry:t}=await import("./cli-transport-SH4RCK32.js"),o=i.preview({...process.env},e,r,Date.now()),[s,f]=process.stderr.isTTY?["\r\x1B[K",""]:["",`
`],w=await t(o,m=>process.stderr.write(s+m+f));return process.stderr.write(s),w}async function T(e,r){let t=await S(e).catch(o=>{throw new a(`cannot read the fixture: ${o.message}`,"check the path")});return t instanceof Uint8Array?p(t,r,Date.now()).outcome:t}async function S(e){if(e==="-")return d(process.stdin);let r=await E(e);return r.isFile()?n("node",r.size)??y(e):d(g(e))}async function d(e){let r=[],t=0;for await(let o of e){t+=o.length;let s=n("node",t);if(s)return s;r.push(o)}return Buffer.concat(r)}var N=new URL("../package.json",import.meta.url);async function v(e){switch(e.command){case"help":return console.log(u);case"version":return console.log(JSON.parse(x(N,"utf8")).version);case"demo":return console.log(c());case"playground":return(await import("./cli-serve-Z2M7G2U2.js")).servePlayground(e.port);case"plan":return h(e)}}try{await v(l(process.argv.slice(2)))}catch(e){if(!(e instanceof a))throw e;console.error(`error[usage] ${e.message}
  help: ${e.help}`),process.exitCode=2}
