// Paints the lanes on a canvas.

import type { TraceEvent } from "../../engine/api";
import { firstEndingFrom, type Lanes, type Layer } from "./lanes";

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

/** How strongly each kind of span takes its thread's colour. */
const strengths: Record<string, number> = { region: 0.16, chunk: 0.42, task: 0.42, lock: 1 };

export function formatTime(nanoseconds: number): string {
  const scale = Math.min(Math.floor(Math.log10(Math.max(nanoseconds, 1)) / 3), 3);
  return `${Number((nanoseconds / 1000 ** scale).toPrecision(7))} ${["ns", "µs", "ms", "s"][scale]}`;
}

export class Painter {
  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly palette: Palette,
    private readonly view: Viewport,
  ) {}

  paint({ lanes, races }: Lanes): void {
    const { pen, palette, view } = this;
    pen.font = "11px system-ui, sans-serif";
    pen.textBaseline = "middle";
    this.axis(lanes.length);
    for (const [thread, { spans, instants }] of lanes.entries()) {
      for (const [depth, layer] of spans.entries()) this.visit(layer, (...place) => this.span(depth, ...place));
      this.visit(instants, (event, x) => this.instant(event, x));
      this.fill(palette.surface, 1, 0, this.top(thread), namesWidth, view.laneHeight);
    }
    for (const accesses of races) this.race(accesses);
    for (const [thread, { name }] of lanes.entries()) this.text(name, this.colour(thread), 0, this.middle(thread));
  }

  private x(time: number): number {
    const { from, to, width } = this.view;
    return namesWidth + ((time - from) / (to - from)) * width;
  }

  private top(thread: number): number {
    return axisHeight + thread * this.view.laneHeight;
  }

  private middle(thread: number): number {
    return this.top(thread + 0.5);
  }

  private colour(thread: number): string {
    return this.palette.threads[thread % this.palette.threads.length] as string;
  }

  /** Visits the events in view, but no more than one for each pixel. */
  private visit(layer: Layer, draw: (event: TraceEvent, x: number, width: number) => void): void {
    const { from, to, width } = this.view;
    const pixel = (to - from) / width;
    for (let index = firstEndingFrom(layer, from); index < layer.length; ) {
      const event = layer[index] as TraceEvent;
      if (event.start > to) break;
      const x = Math.max(this.x(event.start), namesWidth);
      draw(event, x, Math.max(Math.min(this.x(event.end), namesWidth + width) - x, 1));
      index = Math.max(index + 1, firstEndingFrom(layer, event.end + pixel));
    }
  }

  private axis(laneCount: number): void {
    const { from, to, width } = this.view;
    const least = Math.max(((to - from) / width) * 90, 1);
    const power = 10 ** Math.floor(Math.log10(least));
    const interval = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    for (let time = Math.ceil(Math.max(from, 0) / interval) * interval; time <= to; time += interval) {
      this.fill(this.palette.line, 1, Math.round(this.x(time)), 4, 1, this.top(laneCount));
      const [label, x] = [formatTime(time), this.x(time) + 4];
      if (x + this.pen.measureText(label).width <= namesWidth + width + 8) this.text(label, this.palette.muted, x, 9);
    }
  }

  /** A wait is a gap in its lane, with a thin line across it. */
  private span(depth: number, { kind, thread, label }: TraceEvent, x: number, width: number): void {
    const { palette, view } = this;
    const inset = 2 + Math.min(depth * 2.5, view.laneHeight / 4);
    const [y, height] = [this.top(thread) + inset, view.laneHeight - 2 * inset];
    const drawn = width > 4 ? width - 1 : width;
    this.fill(palette.surface, 1, x, y, width, height);
    if (kind === "wait") this.fill(palette.muted, 0.7, x, this.middle(thread) - 0.5, drawn, 1);
    else this.fill(this.colour(thread), strengths[kind] ?? 0.42, x, y, drawn, height);
    // What a region holds would cover its label.
    const room = width > 40 && height > 11 && kind !== "region" ? width - 10 - this.pen.measureText(label).width : -1;
    if (room < 0) return;
    if (kind === "wait") this.fill(palette.surface, 1, x + 2, y, width - 4 - room, height);
    const ink = { wait: palette.muted, lock: palette.surface }[kind] ?? palette.ink;
    this.text(label, ink, x + 5, this.middle(thread) + 0.5);
  }

  /** An atomic is a tick across its lane, and an output a dot at the top. */
  private instant({ kind, thread }: TraceEvent, x: number): void {
    const { laneHeight } = this.view;
    if (kind === "output") this.dot(this.palette.ink, x, this.top(thread) + 4, 2.5);
    else this.fill(this.colour(thread), 1, x, this.top(thread) + laneHeight / 4, 1, laneHeight / 2);
  }

  private race(accesses: TraceEvent[]): void {
    const { pen, palette } = this;
    const points = accesses.map(({ start, thread }) => [this.x(start), this.middle(thread)] as const);
    pen.save();
    pen.beginPath();
    pen.rect(namesWidth - 6, 0, this.view.width + 12, pen.canvas.height);
    pen.clip();
    pen.beginPath();
    for (const point of points) pen.lineTo(...point);
    Object.assign(pen, { globalAlpha: 1, strokeStyle: palette.danger, lineWidth: 2 }).stroke();
    for (const point of points) {
      this.dot(palette.surface, ...point, 6);
      this.dot(palette.danger, ...point, 4.5);
    }
    pen.restore();
  }

  private fill(fillStyle: string, globalAlpha: number, x: number, y: number, width: number, height: number): void {
    Object.assign(this.pen, { fillStyle, globalAlpha }).fillRect(x, y, width, height);
  }

  private text(text: string, fillStyle: string, x: number, y: number): void {
    Object.assign(this.pen, { fillStyle, globalAlpha: 1 }).fillText(text, x, y);
  }

  private dot(fillStyle: string, x: number, y: number, radius: number): void {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(this.pen, { fillStyle, globalAlpha: 1 }).fill();
  }
}
