import { crc32 } from 'node:zlib';

const CHECKSUM = /,"crc":(\d+)\}\s*$/;
/** More than `CHECKSUM` takes up, so that a long answer is not searched. */
const END_LENGTH = 32;

/** The record's JSON, with a last member that is the checksum of the text before it. */
export function toLine(record: object): string {
  const members = JSON.stringify(record).slice(0, -1);
  return `${members},"crc":${crc32(members)}}\n`;
}

/** A line without a checksum is taken as it is, which lets a person mend one. */
export function failsChecksum(line: string): boolean {
  const found = CHECKSUM.exec(line.slice(-END_LENGTH));
  return found !== null && Number(found[1]) !== crc32(line.slice(0, -found[0].length));
}
