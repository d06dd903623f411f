/**
 * Runs in a page, through `page.evaluate`, and so uses nothing from outside itself. It measures the
 * labels of each chart that is shown, and lists those that are clipped, overlap another, repeat
 * another or are under 11 px. Figures beside bars may be equal, and so may ticks of different axes.
 */
export function measureLabels() {
  const LEAST_SIZE = 11;
  const SLACK = 0.5;
  const faults = [];
  const charts = [...document.querySelectorAll('svg[role="img"]')].filter(
    (svg) => svg.getBoundingClientRect().width > 0,
  );
  let count = 0;
  for (const svg of charts) {
    const frame = svg.getBoundingClientRect();
    const right = Math.min(frame.right, document.documentElement.clientWidth);
    const name = svg.getAttribute("aria-label")?.slice(0, 40);
    const labels = [...svg.querySelectorAll("text")]
      .filter(({ textContent }) => textContent.trim())
      .map((element) => {
        const { a, b } = element.getScreenCTM();
        const size = Number.parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
        // Firefox's own rectangle has a margin for smoothing.
        const { x, y, width, height } = element.getBBox();
        const [start, end] = [new DOMPoint(x, y), new DOMPoint(x + width, y + height)].map(
          (point) => point.matrixTransform(element.getScreenCTM()),
        );
        const box = { left: start.x, top: start.y, right: end.x, bottom: end.y };
        return { text: element.textContent, group: element.parentElement, size, box };
      });
    count += labels.length;
    for (const [at, { text, group, size, box }] of labels.entries()) {
      const fault = (what) => faults.push(`${name}: "${text}" ${what}`);
      if (size < LEAST_SIZE) fault(`is ${size.toFixed(1)} px`);
      const beyond = Math.max(
        Math.max(0, frame.left) - box.left,
        box.right - right,
        frame.top - box.top,
        box.bottom - frame.bottom,
      );
      if (beyond > SLACK) fault(`is clipped by ${beyond.toFixed(1)} px`);
      for (const other of labels.slice(0, at)) {
        const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
        const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
        if (Math.min(across, down) > SLACK) fault(`overlaps "${other.text}"`);
        if (text === other.text && group === other.group && !group.matches(".figures, svg"))
          fault("is repeated");
      }
    }
  }
  return { charts: charts.length, labels: count, faults };
}
