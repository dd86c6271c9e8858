import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import type { Box, Point } from './layout';

export interface Camera extends Point {
  k: number;
}

/** Pan and zoom. The wheel scrolls, as it does elsewhere in the editor; with Ctrl, or by pinching, it zooms. */
export class Viewport {
  private readonly behaviour = zoom<SVGSVGElement, unknown>()
    .scaleExtent([0.1, 3])
    .clickDistance(4)
    .filter((event: MouseEvent) => (event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button))
    .wheelDelta((event) => -Math.max(-40, Math.min(40, event.deltaY)) * 0.008);
  private content = { width: 0, height: 0 };
  /** Fits the picture again, until it is moved in any other way. */
  private refit: (() => void) | undefined;
  private lastSize = { width: 0, height: 0 };

  constructor(
    private readonly surface: SVGSVGElement,
    picture: SVGGElement,
    onMoved: () => void,
  ) {
    this.behaviour.on('zoom', () => {
      this.refit = undefined;
      this.lastSize = this.size;
      picture.setAttribute('transform', zoomTransform(surface).toString());
    });
    // A fit is marked as one only after its move has ended.
    this.behaviour.on('end', () => queueMicrotask(onMoved));
    select(surface).call(this.behaviour).on('dblclick.zoom', null);
    surface.addEventListener('wheel', (event) => this.scroll(event), { passive: false });
  }

  get size(): { width: number; height: number } {
    const { width, height } = this.surface.getBoundingClientRect();
    return { width, height };
  }

  get camera(): Camera {
    const { x, y, k } = zoomTransform(this.surface);
    return { x, y, k };
  }

  set camera({ x, y, k }: Camera) {
    select(this.surface).call(this.behaviour.transform, zoomIdentity.translate(x, y).scale(k));
  }

  get isFitted(): boolean {
    return this.refit !== undefined;
  }

  setContent(width: number, height: number): void {
    this.content = { width, height };
  }

  zoomBy(factor: number): void {
    select(this.surface).call(this.behaviour.scaleBy, factor);
  }

  panBy(dx: number, dy: number): void {
    const { x, y, k } = this.camera;
    if (dx !== 0 || dy !== 0) this.camera = { x: x + dx, y: y + dy, k };
  }

  /** Shows all of the picture, or if that needs a scale below `smallest`, as much as fits around `focus`. */
  fit(smallest: number, focus?: Box, fromTop = false): void {
    const { width, height } = this.size;
    const k = Math.max(smallest, Math.min(1, width / this.content.width, height / this.content.height));
    const place = (room: number, extent: number, middle = 0): number =>
      extent * k <= room ? (room - extent * k) / 2 : Math.min(0, Math.max(room - extent * k, room / 2 - middle * k));
    const y = place(height, this.content.height, focus && focus.y + focus.height / 2);
    this.camera = {
      k,
      x: place(width, this.content.width, focus && focus.x + focus.width / 2),
      y: fromTop ? Math.min(0, y) : y,
    };
    this.refit = () => this.fit(smallest, focus, fromTop);
  }

  /** Keeps a fitted picture fitted, and the middle of any other in the middle. */
  followResize(): void {
    const { width, height } = this.size;
    if (this.refit) this.refit();
    else this.panBy((width - this.lastSize.width) / 2, (height - this.lastSize.height) / 2);
  }

  /** Pans as little as it takes. */
  reveal(box: Box): void {
    const { x, y, k } = this.camera;
    const shift = (start: number, extent: number, room: number): number =>
      start < 0 ? 8 - start : start + extent > room ? Math.max(8 - start, room - 8 - start - extent) : 0;
    const { width, height } = this.size;
    this.panBy(shift(x + box.x * k, box.width * k, width), shift(y + box.y * k, box.height * k, height));
  }

  private scroll(event: WheelEvent): void {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { x, y, k } = this.camera;
    const { width, height } = this.size;
    const limited = (start: number, delta: number, extent: number, room: number): number =>
      Math.max(Math.min(0, room - start - extent), Math.min(Math.max(0, -start), -delta));
    this.panBy(
      limited(x, event.deltaX, this.content.width * k, width),
      limited(y, event.deltaY, this.content.height * k + 36, height),
    );
  }
}
