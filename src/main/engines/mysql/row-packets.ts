import mysql, { type FieldPacket, type Query } from 'mysql2';
import { binaryCharset } from './result-types.ts';

/** A row of the text protocol, as the driver received it. */
export interface RowPacket {
  buffer: Buffer;
  offset: number;
  end: number;
  isEOF(): boolean;
  /** A value's length, or `null` for NULL. */
  readLengthCodedNumber(): number | null;
}

/** A step of the driver's state machine, which gives the next. */
type RowState = (packet: RowPacket, connection: unknown) => unknown;

type TextReader = (bytes: Buffer, start: number, end: number) => string;

const { Types } = mysql;
const byteTypes = [Types.BLOB, Types.TINY_BLOB, Types.MEDIUM_BLOB, Types.LONG_BLOB, Types.VAR_STRING, Types.STRING];

/** The driver has no public way to hand over a row unparsed, and its parsing takes most of a large read's time. */
export function onRowPackets(query: Query, listener: (packet: RowPacket) => void): void {
  const command = query as unknown as { row: RowState };
  const driverRow = command.row;
  command.row = (packet, connection) => {
    if (packet.isEOF()) return driverRow.call(command, packet, connection);
    listener(packet);
    return command.row;
  };
}

const asText: TextReader = (bytes, start, end) => bytes.toString('utf8', start, end);
const asHex: TextReader = (bytes, start, end) => `0x${bytes.toString('hex', start, end)}`;
const asBits: TextReader = (bytes, start, end) => BigInt(`0x0${bytes.toString('hex', start, end)}`).toString();

function textReader({ columnType = 0, characterSet }: FieldPacket): TextReader {
  if (columnType === Types.BIT) return asBits;
  return characterSet === binaryCharset && [...byteTypes, Types.GEOMETRY].includes(columnType) ? asHex : asText;
}

/** Reads each value as the server's own text. */
export function rowReader(columns: FieldPacket[]): (packet: RowPacket) => (string | null)[] {
  const readers = columns.map(textReader);
  return (packet) =>
    readers.map((read) => {
      const length = packet.readLengthCodedNumber();
      return length === null ? null : read(packet.buffer, packet.offset, (packet.offset += length));
    });
}
