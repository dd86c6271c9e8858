/** Spaces in place of a text, which keeps every offset and line. */
export const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');
