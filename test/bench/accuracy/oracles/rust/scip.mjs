// Reads the occurrences of a SCIP index, which is a protocol buffer.

/**
 * @typedef {object} Occurrence
 * @property {string} path
 * @property {number} line From 1.
 * @property {number} start The byte offset in its line.
 * @property {number} end
 * @property {string} symbol
 * @property {boolean} isDefinition
 */

// Field numbers and flags of scip.proto.
const INDEX = { documents: 2 };
const DOCUMENT = { path: 1, occurrences: 2 };
const OCCURRENCE = { range: 1, symbol: 2, roles: 3 };
const DEFINITION_ROLE = 1;

/**
 * @param {Buffer} index
 * @returns {Occurrence[]} Those that lie within one line.
 */
export function readOccurrences(index) {
  const documents = fields(index)[INDEX.documents];
  return documents.map(fields).flatMap((document) => {
    const path = String(document[DOCUMENT.path][0]);
    return (document[DOCUMENT.occurrences] ?? []).map(fields).flatMap((occurrence) => {
      const range = new Reader(occurrence[OCCURRENCE.range][0]).varints();
      if (range.length !== 3) return [];
      const symbol = String(occurrence[OCCURRENCE.symbol]?.[0]);
      const isDefinition = Boolean(occurrence[OCCURRENCE.roles]?.[0] & DEFINITION_ROLE);
      return { path, line: range[0] + 1, start: range[1], end: range[2], symbol, isDefinition };
    });
  });
}

/**
 * The values of a message by field number. SCIP uses only integers and length-delimited fields.
 * @param {Buffer} message
 */
function fields(message) {
  /** @type {Record<number, any[]>} */
  const values = {};
  const reader = new Reader(message);
  while (!reader.done) {
    const tag = reader.varint();
    (values[tag >> 3] ??= []).push((tag & 7) === 0 ? reader.varint() : reader.bytes());
  }
  return values;
}

class Reader {
  offset = 0;

  /** @param {Buffer} buffer */
  constructor(buffer) {
    this.buffer = buffer;
  }

  get done() {
    return this.offset >= this.buffer.length;
  }

  varint() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.buffer.readUInt8(this.offset++);
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  }

  varints() {
    const values = [];
    while (!this.done) values.push(this.varint());
    return values;
  }

  bytes() {
    const length = this.varint();
    this.offset += length;
    return this.buffer.subarray(this.offset - length, this.offset);
  }
}
