export class Listeners<Value> {
  private readonly listeners = new Set<(value: Value) => void>();

  /** Returns a function that removes the listener. */
  add(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** The value is made only if somebody listens. A listener that throws does not stop the indexing. */
  emit(make: () => Value): void {
    if (this.listeners.size === 0) return;
    const value = make();
    for (const listener of [...this.listeners]) {
      try {
        listener(value);
      } catch (error) {
        console.error(error);
      }
    }
  }
}
