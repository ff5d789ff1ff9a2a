import { expect } from "@playwright/test";

/** The explorer, in a reader's terms. */
export class Explorer {
  constructor(page) {
    this.page = page;
    this.sheet = page.locator(".stage svg.sheet");
    this.inspector = page.getByRole("region", { name: "Inspector" });
    this.monitor = page.locator(".monitor-panel .monitor");
    this.dock = page.locator(".dock-body");
    this.notice = page.locator(".notices[role=alert]");
    this.announcer = page.locator("#announcer");
    this.line = page.locator("#line");
    this.dot = page.locator("#dot");
    this.frame = page.locator("#frame");
  }

  /** Opens a link such as `#/commando/2?chip=7D`, and waits until its line has been simulated. */
  async open(link) {
    await this.page.goto(`./${link}`);
    await this.ready();
  }

  async ready() {
    await expect(this.page.locator(".explorer")).toHaveAttribute("data-ready", "true");
  }

  async pictureReady() {
    await expect(this.monitor).toHaveAttribute("aria-busy", "false");
  }

  chip(name) {
    return this.sheet.locator(`[data-chip="${name}"]`);
  }

  net(name) {
    return this.sheet.locator(`[data-net="${name}"]`);
  }

  async clickChip(name, options) {
    const body = this.chip(name).locator(".body").first();
    await body.scrollIntoViewIfNeeded();
    // The chip's own name may lie over the middle of its body, which Playwright would take for an obstacle.
    await body.click({ force: true, ...options });
  }

  /** Clicks on a net's wire, which may be too thin or too bent to click by its box. */
  async clickWire(name) {
    const point = await this.net(name).evaluate((net) => {
      const wire = net.querySelector(".hit");
      const points = [0.5, 0.3, 0.7, 0.1, 0.9].map((share) =>
        wire.getPointAtLength(share * wire.getTotalLength()).matrixTransform(wire.getScreenCTM()),
      );
      const { x, y } = points.find(({ x, y }) => net.contains(document.elementFromPoint(x, y)));
      return { x, y };
    });
    await this.page.mouse.click(point.x, point.y);
  }

  /** The names of the nets that match a selector, such as `.lit.output`, sorted. */
  nets(selector) {
    return this.sheet.locator(`[data-net]${selector}`).evaluateAll((nets) => nets.map((net) => net.dataset.net).sort());
  }

  /** Presses a button by its whole name, such as "Next line", and waits for the simulation. */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.ready();
  }

  async openSheet(name) {
    await this.page.getByRole("link", { name: new RegExp(`^Sheet ${name}:`) }).click();
    await expect(this.sheet).toHaveAttribute("data-sheet", name);
  }

  async openDock(title) {
    await this.page.locator(".dock-tabs").getByRole("button", { name: title }).click();
  }

  /** Turns to a page of the Live tab, such as "Timeline". */
  async openLivePage(name) {
    await this.page.getByRole("group", { name: "Live panels" }).getByRole("button", { name, exact: true }).click();
  }

  /** Waits until each value in the panels, by its id, has this text. */
  async expectReadouts(values) {
    for (const [id, text] of Object.entries(values)) await expect(this.page.locator(`[data-readout="${id}"]`)).toHaveText(text);
  }

  /** Clicks the monitor at a column and row of the picture, as scanned. */
  async clickPixel(column, row) {
    await this.pictureReady();
    const canvas = this.monitor.locator("canvas").first();
    const [box, size] = [await canvas.boundingBox(), await canvas.evaluate(({ width, height }) => ({ width, height }))];
    const along = (start, length, index, count) => Math.floor(start + ((index + 0.5) * length) / count);
    await this.page.mouse.click(along(box.x, box.width, column, size.width), along(box.y, box.height, row, size.height));
  }

  /** The monitor's picture: four bytes a pixel. */
  async picture() {
    await this.pictureReady();
    const read = (canvas) =>
      new Uint8Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data).toBase64();
    return Buffer.from(await this.monitor.locator("canvas").first().evaluate(read), "base64");
  }

  /** The parameters in the address bar. */
  params() {
    return new URLSearchParams(new URL(this.page.url()).hash.split("?")[1]);
  }
}
