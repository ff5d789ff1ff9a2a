/** The words that a sheet shows, with their size on screen, and the pairs that overlap. */
export function lettering(sheet) {
  return sheet.evaluate((svg) => {
    const window = svg.closest(".viewport, .crop").getBoundingClientRect();
    const shown = [...svg.querySelectorAll("text")].map((text) => [text, text.getBoundingClientRect()]).filter(([, box]) => box.width > 0);
    const words = shown.map(([text, box]) => ({
      text: text.textContent.trim(),
      kind: text.getAttribute("class"),
      size: parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
      inView: box.left >= window.left && box.right <= window.right && box.top >= window.top && box.bottom <= window.bottom,
    }));
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const overlaps = shown.flatMap(([, box], index) =>
      shown.slice(0, index).flatMap(([, other], before) => (overlap(box, other) ? [`${words[before].text} | ${words[index].text}`] : [])),
    );
    return { words, overlaps };
  });
}

/** Which of the four live things are missing, clipped or outside the window. */
export function liveThingsOutOfView(page) {
  return page.evaluate(async () => {
    const names = ["counters", "match", "slots", "buffers"];
    const share = (element) => new Promise((done) => new IntersectionObserver(([seen]) => done(seen.intersectionRatio)).observe(element));
    const elements = names.map((name) => document.querySelector(`[data-live="${name}"]`));
    const shares = await Promise.all(elements.map((element) => (element ? share(element) : 0)));
    return names.filter((_, index) => shares[index] < 0.999);
  });
}
