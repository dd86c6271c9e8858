import { html, iconButton, svg } from './dom';
import { arrowheads, drawScene } from './draw';
import { labelHeight, layeredLayout, narrowWidth, type Box, type Layout } from './layout';
import { outlineLayout } from './outline-layout';
import type { Scene, SceneEdge, SceneNode } from './scene';
import { Viewport, type Camera } from './viewport';

/** A new picture is not shrunk further than this, so that its text can be read. */
const readableScale = 0.7;
/** A map is opened to be seen whole, which is worth smaller text. */
const overviewScale = 0.55;
const comfortableScale = 0.8;
/** So few are laid out again at every step of a resize. */
const fewNodes = 25;
const doubleClickMs = 220;
const directions: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const keyHelp =
  'Arrow keys move between nodes, and on a map between edges too. Enter opens one and Shift+Enter centres on it. ' +
  'The left and right brackets show or hide its callers and callees. Plus and minus zoom, and 0 fits.';

function stopsOf(scene: Scene, layout: Layout): Map<string, Box> {
  const stops = new Map(layout.nodes);
  for (const [id, { label }] of scene.rooted ? [] : layout.edges)
    if (label)
      stops.set(id, {
        x: label.x - label.width / 2,
        y: label.y - labelHeight / 2,
        width: label.width,
        height: labelHeight,
      });
  return stops;
}

/** Shows a scene and takes the pointer and the keys. */
export class Canvas {
  readonly picture = svg('g');
  readonly surface = svg(
    'svg',
    { role: 'application', 'aria-roledescription': 'graph', 'aria-description': keyHelp },
    arrowheads(),
    this.picture,
  );
  readonly viewport: Viewport;
  readonly element: HTMLElement;
  /** The zoom buttons lie over the picture's corner, unless the page puts them elsewhere. */
  readonly controls: HTMLElement;
  scene: Scene | undefined;
  layout: Layout | undefined;
  private subject: string | undefined;
  private laidOutWidth = 0;
  private runsAcross = true;
  /** The view's size when the subject was first drawn, so that opening the details rearranges nothing. */
  private firstSize = { width: 0, height: 0 };
  /** What the arrow keys move between: the nodes, and on a map the edges' labels. */
  private stops = new Map<string, Box>();
  /** The stop that the keys act on, and that stays in place when the picture changes around it. */
  private current: string | undefined;
  private selected: string | undefined;
  private sought = '';
  private pendingClick: number | undefined;
  private restoredCamera: Camera | undefined;

  constructor(onMoved: () => void) {
    this.viewport = new Viewport(this.surface, this.picture, onMoved);
    this.controls = html(
      'div',
      { class: 'zoom', role: 'toolbar', 'aria-label': 'Zoom' },
      iconButton('zoom-out', 'Zoom Out', () => this.viewport.zoomBy(0.8)),
      iconButton('zoom-in', 'Zoom In', () => this.viewport.zoomBy(1.25)),
      iconButton('screen-full', 'Fit to View', () => this.fit()),
    );
    this.element = html('div', { class: 'canvas' }, this.surface, this.controls);
    this.surface.addEventListener('click', (event) => this.onClick(event));
    this.surface.addEventListener('dblclick', (event) => this.nodeOf(this.idAt(event))?.centre?.());
    this.surface.addEventListener('keydown', (event) => this.onKey(event));
    this.surface.addEventListener('pointerover', (event) => this.lightUp(this.idAt(event)));
    this.surface.addEventListener('pointerleave', () => this.lightUp(undefined));
    this.surface.addEventListener('focusin', (event) => this.lightUp(this.idAt(event)));
    this.surface.addEventListener('pointerdown', (event) => this.makeCurrent(this.idAt(event)), { capture: true });
    new ResizeObserver(() => requestAnimationFrame(() => this.onResize())).observe(this.element);
  }

  /** A new `subject` is fitted to the view; the same one keeps its place. */
  show(scene: Scene, subject: string): void {
    const fresh = subject !== this.subject || !this.layout;
    this.scene = scene;
    this.subject = subject;
    if (fresh) this.current = undefined;
    this.draw(fresh);
  }

  clear(): void {
    this.scene = this.layout = this.subject = undefined;
    this.stops.clear();
    this.picture.replaceChildren();
  }

  restoreCamera(camera: Camera | undefined): void {
    this.restoredCamera = camera;
  }

  select(id: string | undefined): void {
    this.selected = id;
    this.mark('selected', (other) => other === id);
  }

  /** Marks the nodes whose label holds this text. */
  seek(text: string): void {
    this.sought = text.toLowerCase();
    this.mark('found', (id) => this.sought !== '' && !!this.nodeOf(id)?.label.toLowerCase().includes(this.sought));
  }

  focus(): void {
    this.elementOf(this.current)?.focus({ preventScroll: true });
  }

  fit(): void {
    this.viewport.fit(0.1, undefined, this.layout?.outline);
  }

  private draw(fresh: boolean): void {
    const { scene } = this;
    const { width } = this.viewport.size;
    if (!scene || width === 0) return void (this.layout = undefined);
    const hadFocus = document.hasFocus() && this.surface.contains(document.activeElement);
    const before = this.layout;
    const from = this.stops.get(this.current ?? '');
    const layout = (this.layout = this.layOut(scene, fresh));
    this.laidOutWidth = width;
    this.stops = stopsOf(scene, layout);
    this.picture.replaceChildren(...drawScene(scene, layout));
    this.surface.setAttribute('aria-label', scene.title);
    this.surface.setAttribute('aria-description', scene.keyHelp ?? keyHelp);
    this.viewport.setContent(layout.width, layout.height);

    const root = scene.nodes.find((node) => node.tone === 'root') ?? scene.nodes.at(0);
    this.makeCurrent(this.stops.has(this.current ?? '') ? this.current : root?.id);
    const to = this.stops.get(this.current ?? '');
    const smallest = layout.outline ? 1 : scene.rooted ? readableScale : overviewScale;
    const { k } = this.viewport.camera;
    const fitsAsOutline = layout.outline && layout.height * k <= this.viewport.size.height;
    if (this.restoredCamera) this.viewport.camera = this.restoredCamera;
    else if (fresh || !from || !to) this.viewport.fit(smallest, to, layout.outline);
    else if (fitsAsOutline) this.viewport.fit(k, to, true);
    else this.viewport.panBy(layout.outline ? 0 : (from.x - to.x) * k, (from.y - to.y) * k);
    this.restoredCamera = undefined;
    if (!fresh && before) this.revealAdded(before, layout);
    this.select(this.selected);
    this.seek(this.sought);
    if (hadFocus) this.focus();
  }

  /** A long, thin picture runs downwards if it is too small to read across. It does not turn while it is explored. */
  private layOut(scene: Scene, fresh: boolean): Layout {
    const { width, height } = this.viewport.size;
    if (fresh) this.firstSize = { width, height };
    if (scene.layOut) return scene.layOut(this.firstSize);
    if (width < narrowWidth) return scene.rooted ? outlineLayout(scene, width) : layeredLayout(scene, false);
    if (!fresh) return layeredLayout(scene, this.runsAcross);
    const scaleOf = (layout: Layout): number => Math.min(width / layout.width, height / layout.height);
    const across = layeredLayout(scene, true);
    const isTooWide = width / across.width < comfortableScale && across.height < height;
    const down = isTooWide ? layeredLayout(scene, false) : across;
    this.runsAcross = scaleOf(down) <= scaleOf(across) || scaleOf(down) < readableScale;
    return this.runsAcross ? across : down;
  }

  private revealAdded(before: Layout, after: Layout): void {
    const added = [...after.nodes].filter(([id]) => !before.nodes.has(id)).map(([, box]) => box);
    if (added.length === 0) return;
    for (const box of added.reverse()) this.viewport.reveal(box);
    const current = after.nodes.get(this.current ?? '');
    if (current) this.viewport.reveal(current);
  }

  private onResize(): void {
    const { width } = this.viewport.size;
    if (width === 0) return;
    const changesLayout = width !== this.laidOutWidth && Math.min(width, this.laidOutWidth) < narrowWidth;
    const mayTurn = this.viewport.isFitted && this.selected === undefined && (this.layout?.nodes.size ?? 0) <= fewNodes;
    if (!this.layout || changesLayout || (mayTurn && !this.layout.outline)) this.draw(true);
    // A map keeps its scale while details take some of its room.
    else if (!this.layout.outline && (this.scene?.rooted || !this.stops.has(this.selected ?? '')))
      this.viewport.followResize();
    const selected = this.stops.get(this.selected ?? '');
    if (selected) this.viewport.reveal(selected);
  }

  private onClick(event: MouseEvent): void {
    const id = this.idAt(event);
    const node = this.nodeOf(id);
    clearTimeout(this.pendingClick);
    if (event.detail > 1) return;
    // The details that a click opens move the picture, which must not happen within a double click.
    if (node?.centre) this.pendingClick = window.setTimeout(node.activate, doubleClickMs);
    else (node ?? this.edgeOf(id))?.activate();
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || (event.altKey && event.key.startsWith('Arrow'))) return;
    const node = this.nodeOf(this.current);
    const direction = directions[event.key];
    const toggle = (side: string): void => node?.handles.find((handle) => handle.side === side)?.toggle();
    if (direction && event.shiftKey) this.viewport.panBy(-60 * direction[0], -60 * direction[1]);
    else if (direction) this.step(...direction);
    else if (event.key === 'Enter' && event.shiftKey) node?.centre?.();
    else if (event.key === 'Enter' || event.key === ' ') (node ?? this.edgeOf(this.current))?.activate();
    else if (event.key === '[') toggle('before');
    else if (event.key === ']') toggle('after');
    else if (event.key === '+' || event.key === '=') this.viewport.zoomBy(1.25);
    else if (event.key === '-') this.viewport.zoomBy(0.8);
    else if (event.key === '0') this.fit();
    else return;
    event.preventDefault();
  }

  /** Moves to the nearest stop in a direction. On a map it keeps to an edge, if one leads that way. */
  private step(dx: number, dy: number): void {
    const { current, layout, scene } = this;
    const from = this.stops.get(current ?? '');
    if (!from || !layout || !scene) return;
    const sidewaysCost = layout.outline && dy !== 0 ? 0 : 3;
    const distance = (box: Box): number => {
      const x = box.x + box.width / 2 - from.x - from.width / 2;
      const y = box.y + box.height / 2 - from.y - from.height / 2;
      const ahead = x * dx + y * dy;
      return ahead > 1 ? ahead + sidewaysCost * Math.abs(x * dy + y * dx) : Infinity;
    };
    const followsEdges = !scene.rooted && this.runsAcross === (dx !== 0);
    const joined = new Set(
      scene.edges.flatMap(({ id, from, to }) =>
        id === current ? [from, to] : from === current || to === current ? id : [],
      ),
    );
    const onEdges = [...this.stops].filter(([id, box]) => followsEdges && joined.has(id) && distance(box) < Infinity);
    const [id, box] = (onEdges.length > 0 ? onEdges : [...this.stops]).reduce((best, next) =>
      distance(next[1]) < distance(best[1]) ? next : best,
    );
    if (distance(box) === Infinity) return;
    this.makeCurrent(id);
    this.focus();
    this.viewport.reveal(box);
  }

  private makeCurrent(id: string | undefined): void {
    if (!this.stops.has(id ?? '')) return;
    this.elementOf(this.current)?.setAttribute('tabindex', '-1');
    this.current = id;
    this.elementOf(id)?.setAttribute('tabindex', '0');
  }

  private lightUp(id: string | undefined): void {
    const touching = this.scene?.edges.filter((edge) => [edge.id, edge.from, edge.to].some((end) => end === id));
    const lit = new Set(touching?.map((edge) => edge.id));
    this.mark('lit', (other) => lit.has(other));
  }

  private mark(name: string, test: (id: string) => boolean): void {
    for (const element of this.parts()) element.classList.toggle(name, test(element.dataset.id ?? ''));
  }

  private parts(): SVGElement[] {
    return [...this.picture.querySelectorAll<SVGElement>('[data-id]')];
  }

  private elementOf(id: string | undefined): SVGElement | undefined {
    return this.parts().find((element) => element.dataset.id === id);
  }

  private nodeOf(id: string | undefined): SceneNode | undefined {
    return this.scene?.nodes.find((node) => node.id === id);
  }

  private edgeOf(id: string | undefined): SceneEdge | undefined {
    return this.scene?.edges.find((edge) => edge.id === id);
  }

  private idAt({ target }: Event): string | undefined {
    return target instanceof Element ? target.closest<SVGElement>('[data-id]')?.dataset.id : undefined;
  }
}
