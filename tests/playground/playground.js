// What a person can do on the page and read from it. Each action waits for the core's answer.

import { text as readAll } from "node:stream/consumers";

export class Playground {
  constructor(page) {
    this.page = page;
    this.editor = page.getByRole("textbox", { name: "Fixture JSON" });
    this.verdict = page.locator(".verdict").getByRole("status").locator("strong");
    this.diagnostics = page.locator(".diagnostics > li");
    this.preview = page.locator(".markdown");
  }

  async settled() {
    await this.page.locator("nav").waitFor();
    await this.page.locator(".core-status.plain").first().waitFor({ state: "detached" });
    await this.page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
    return this;
  }

  region(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name) {
    return this.page.getByRole("button", { name });
  }

  control(label) {
    return this.page
      .getByLabel(label)
      .and(this.page.locator("input:not([type=radio]), select, textarea"));
  }

  /** The text of each entry in a part of the page. */
  entries(region) {
    return this.region(region).getByRole("listitem").allTextContents();
  }

  /** The figures in a part of the page, by name. */
  async figures(region) {
    const names = await this.region(region).locator("dt").allTextContents();
    const values = await this.region(region).locator("dd").allTextContents();
    return Object.fromEntries(names.map((name, index) => [name, values[index]]));
  }

  async report() {
    const summary = this.page.getByText("The report as JSON");
    const json = this.page.locator(".result > details > pre");
    if (!(await json.isVisible())) await summary.click();
    return JSON.parse(await json.textContent());
  }

  async choose(name) {
    await this.page.locator(`[type=radio][value="${name}"]`).check();
    await this.settled();
  }

  async press(name) {
    await this.button(name).click();
    await this.settled();
  }

  async set(label, value) {
    const control = this.control(label);
    await (typeof value === "boolean" ? control.setChecked(value) : control.fill(String(value)));
    await this.settled();
  }

  /** Replaces the editor's text. */
  async type(text) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.page
      .locator(".cm-line", { hasText: text.split("\n").at(-1) })
      .last()
      .waitFor();
    await this.settled();
  }

  /** Opens bytes, or a value as JSON. */
  async open(name, content) {
    const buffer = Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content));
    await this.control("Open…").setInputFiles({ name, mimeType: "application/json", buffer });
    await this.opened(name);
  }

  /** Drops the file that `makeFile` makes in the page, onto the editor. */
  async drop(makeFile, argument) {
    const file = await this.page.evaluateHandle(makeFile, argument);
    const dataTransfer = await file.evaluateHandle((file) => {
      const transfer = new DataTransfer();
      transfer.items.add(file);
      return transfer;
    });
    const editor = this.page.locator(".cm-content, .unshown");
    await editor.dispatchEvent("dragover", { dataTransfer });
    await this.page.getByText("Drop a fixture").waitFor();
    await editor.dispatchEvent("drop", { dataTransfer });
    await this.opened(await file.evaluate(({ name }) => name));
  }

  async opened(name) {
    await this.page.locator(".file-name", { hasText: name }).waitFor();
    await this.settled();
  }

  async apply() {
    const runs = this.page.getByRole("list", { name: "Applied runs" }).getByRole("listitem");
    const run = runs.nth(await runs.count());
    await this.button("Apply and run again").click();
    await run.waitFor();
    await this.settled();
    return run.textContent();
  }

  /** The editor's whole text. It only draws the lines that are in view. */
  async text() {
    await this.editor.press("ControlOrMeta+a");
    return this.editor.evaluate((editor) => {
      const clipboardData = new DataTransfer();
      editor.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true }));
      return clipboardData.getData("text/plain");
    });
  }

  /** Comments on a parent, through the form for a brief. */
  async brief({ on, by, text }) {
    if (!(await this.button("Comment").isVisible())) {
      await this.page.getByText("Write a brief").click();
    }
    await this.control("A comment that starts").fill(text);
    await this.page.getByRole("combobox", { name: "On", exact: true }).selectOption(`PR #${on}`);
    await this.control("Written by").selectOption(by);
    await this.rewriteBy(this.button("Comment"));
  }

  /** Clicks a box in the ledger's preview. */
  tick(name) {
    return this.rewriteBy(this.preview.getByRole("checkbox", { name }));
  }

  /** Clicks something that has the core rewrite the fixture, which replaces the editor. */
  async rewriteBy(control) {
    const before = await this.editor.elementHandle();
    await control.click();
    await before.waitForElementState("hidden");
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Opens the address in a new tab, once it has caught up and matches `pattern`. */
  async inNewTab(pattern, alter = (address) => address) {
    await this.page.waitForURL(pattern);
    const page = await this.page.context().newPage();
    await page.goto(alter(this.page.url()));
    return new Playground(page).settled();
  }

  /** Whether all of an element is within the window, with nothing on top of it. */
  isInView(locator) {
    return locator.evaluate((element) => {
      const { top, bottom, x, y, width, height } = element.getBoundingClientRect();
      const uppermost = document.elementFromPoint(x + width / 2, y + height / 2);
      return top >= 0 && bottom <= innerHeight && element.contains(uppermost);
    });
  }

  async download() {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button("Download").click(),
    ]);
    const text = await readAll(await download.createReadStream());
    return { name: download.suggestedFilename(), text };
  }

  /** Stalls the worker at its next read of a fixture, until the function returned is called. */
  async stallWorker() {
    const [worker] = this.page.workers();
    await worker.evaluate(() => {
      const read = Blob.prototype.arrayBuffer;
      const resumed = new Promise((resume) => Object.assign(self, { resume }));
      Blob.prototype.arrayBuffer = function () {
        return resumed.then(() => read.call(this));
      };
    });
    return () => worker.evaluate(() => self.resume());
  }

  async visit(view) {
    await this.page.getByRole("link", { name: view }).click();
    await this.page.locator("[aria-current=page]", { hasText: view }).waitFor();
    await this.settled();
  }
}
