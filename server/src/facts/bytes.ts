/** Writes unsigned integers in as few bytes as they need. */
export class ByteWriter {
  private bytes: Uint8Array;
  private length = 0;

  constructor(expectedLength: number) {
    this.bytes = new Uint8Array(expectedLength);
  }

  uint(value: number): void {
    this.reserve(5);
    for (; value > 127; value >>>= 7) this.bytes[this.length++] = (value & 127) | 128;
    this.bytes[this.length++] = value;
  }

  int(value: number): void {
    this.uint(((value << 1) ^ (value >> 31)) >>> 0);
  }

  raw(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  finish(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  private reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const larger = new Uint8Array((this.length + more) * 2);
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

export class ByteReader {
  private position = 0;

  constructor(private readonly bytes: Uint8Array) {}

  uint(): number {
    let byte = this.bytes[this.position++];
    if (byte < 128) return byte;
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) {
      byte = this.bytes[this.position++];
      value |= (byte & 127) << shift;
    }
    return value >>> 0;
  }

  int(): number {
    const value = this.uint();
    return (value >>> 1) ^ -(value & 1);
  }

  raw(length: number): Uint8Array {
    return this.bytes.subarray(this.position, (this.position += length));
  }
}
