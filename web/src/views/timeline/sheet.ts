// The canvas of a timeline, in its own terms: where a time and a lane are, and the few marks that are made there.

export interface Palette {
  threads: string[];
  surface: string;
  line: string;
  ink: string;
  muted: string;
  danger: string;
}

/** What is in view: a stretch of time, over a width in pixels that starts after the lanes' names. */
export interface Viewport {
  from: number;
  to: number;
  width: number;
  laneHeight: number;
}

export const namesWidth = 66;
export const axisHeight = 20;

export class Sheet {
  constructor(
    readonly pen: CanvasRenderingContext2D,
    readonly palette: Palette,
    readonly view: Viewport,
  ) {
    pen.font = "11px system-ui, sans-serif";
    pen.textBaseline = "middle";
    pen.lineWidth = 2;
  }

  get right(): number {
    return namesWidth + this.view.width;
  }

  x(time: number): number {
    const { from, to, width } = this.view;
    return namesWidth + ((time - from) / (to - from)) * width;
  }

  /** The top of a thread's lane. A fraction gives a height within it. */
  top(thread: number): number {
    return axisHeight + thread * this.view.laneHeight;
  }

  middle(thread: number): number {
    return this.top(thread + 0.5);
  }

  colour(thread: number): string {
    return this.palette.threads[thread % this.palette.threads.length] as string;
  }

  widthOf(text: string): number {
    return this.pen.measureText(text).width;
  }

  fill(ink: string, opacity: number, x: number, y: number, width: number, height: number): void {
    this.dip(ink, opacity);
    this.pen.fillRect(x, y, width, height);
  }

  text(text: string, ink: string, x: number, y: number): void {
    this.dip(ink);
    this.pen.fillText(text, x, y);
  }

  dot(ink: string, x: number, y: number, radius: number): void {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.dip(ink);
    this.pen.fill();
  }

  line(ink: string, points: (readonly [x: number, y: number])[]): void {
    this.pen.beginPath();
    for (const point of points) this.pen.lineTo(...point);
    this.dip(ink);
    this.pen.stroke();
  }

  /** The head of an arrow that points left, to a place. */
  arrowHead(ink: string, x: number, y: number): void {
    this.pen.beginPath();
    this.pen.moveTo(x, y);
    this.pen.lineTo(x + 8, y - 4.5);
    this.pen.lineTo(x + 8, y + 4.5);
    this.dip(ink);
    this.pen.fill();
  }

  /** Gives the pen its ink for the next mark. */
  private dip(ink: string, opacity = 1): void {
    this.pen.fillStyle = ink;
    this.pen.strokeStyle = ink;
    this.pen.globalAlpha = opacity;
  }
}
