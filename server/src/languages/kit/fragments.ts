import { SyntaxNode } from './syntax-node';

/** Makes nodes for text that is not in the syntax tree, such as a macro's body. */
export class Fragments {
  private lineStarts: number[] | undefined;

  constructor(private readonly text: string) {}

  node(start: number, end: number): SyntaxNode {
    return new SyntaxNode(this.text, '', '', undefined, start, end, this.lineAt(start), this.lineAt(end));
  }

  /** A tree that was parsed from the text at `offset`, as if it had been parsed there. */
  placed(root: SyntaxNode, offset: number): SyntaxNode {
    const lines = this.lineAt(offset) - 1;
    const move = (node: SyntaxNode, parent: SyntaxNode | undefined): SyntaxNode => {
      const { type, field, start, end, line, endLine } = node;
      const moved = new SyntaxNode(
        this.text,
        type,
        field,
        parent,
        start + offset,
        end + offset,
        line + lines,
        endLine + lines,
      );
      moved.tokens = node.tokens;
      if (node.children.length > 0) moved.children = node.children.map((child) => move(child, moved));
      return moved;
    };
    return move(root, undefined);
  }

  private lineAt(offset: number): number {
    if (!this.lineStarts) {
      this.lineStarts = [0];
      for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1))
        this.lineStarts.push(at + 1);
    }
    let [low, high] = [0, this.lineStarts.length];
    while (low + 1 < high) {
      const middle = (low + high) >>> 1;
      if (this.lineStarts[middle] <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}
