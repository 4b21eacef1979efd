/** A value that others can watch. Values are replaced, never changed in place. */
export class Cell<T> {
  private readonly watchers: ((value: T) => void)[] = [];

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set value(next: T) {
    if (next === this.current) return;
    this.current = next;
    for (const watcher of this.watchers) watcher(this.current);
  }

  /** Replaces the value by a copy with some fields changed. */
  update(change: Partial<T>): void {
    this.value = { ...this.current, ...change };
  }

  /** Calls the watcher now, and whenever the value changes. */
  watch(watcher: (value: T) => void): void {
    this.watchers.push(watcher);
    watcher(this.current);
  }

  /** Calls the watcher now, and whenever a part of the value changes. */
  watchPart<Part>(part: (value: T) => Part, watcher: (part: Part) => void): void {
    const derived = new Cell(part(this.current));
    this.watchers.push((value) => {
      derived.value = part(value);
    });
    derived.watch(watcher);
  }
}
