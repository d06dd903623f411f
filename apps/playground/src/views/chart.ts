/** A place for a plot, which is drawn at the place's own width so that its text keeps its size. */
export class Chart {
  readonly #place: HTMLElement;
  #plot?: { readonly description: string; draw(width: number): SVGSVGElement };
  #width = 0;
  #frame = 0;

  constructor(place: HTMLElement) {
    this.#place = place;
    new ResizeObserver(() => {
      if (place.clientWidth !== this.#width) this.#drawSoon();
    }).observe(place);
  }

  /** `description` is for those who cannot see it. */
  show(description: string, draw: (width: number) => SVGSVGElement): void {
    this.#plot = { description, draw };
    this.#drawSoon();
  }

  /** `text` stands in its place. */
  clear(text = ""): void {
    this.#plot = undefined;
    this.#place.textContent = text;
  }

  /** At most once a frame, however fast the news comes. */
  #drawSoon(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#width = this.#place.clientWidth;
      if (!this.#plot || this.#width === 0) return;
      const svg = this.#plot.draw(this.#width);
      svg.setAttribute("aria-label", this.#plot.description);
      this.#place.replaceChildren(svg);
    });
  }
}
