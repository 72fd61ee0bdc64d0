import type { z } from 'zod';
import { FormworkError } from '../../errors.ts';
import type { Reader, SourceFile } from '../format.ts';
import { m } from './messages.ts';
import { readVersion2 } from './read-version2.ts';
import { readVersion4 } from './read-version4.ts';
import { version2, version4 } from './shapes.ts';

function parseJson(file: SourceFile): unknown {
  const text = file.text();
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the file, which holds passwords.
    throw new FormworkError('unreadable-file', m.notJson(file.name));
  }
}

export const readPdmaner: Reader = (file, context) => {
  const json = parseJson(file);
  function shaped<Shape extends z.ZodType>(shape: Shape): z.output<Shape> {
    const { data, error } = shape.safeParse(json);
    if (error)
      throw new FormworkError(
        'unreadable-file',
        m.notAProject(file.name, error.issues[0]?.path.join('.') || 'entities'),
      );
    return data;
  }
  const model = Object.hasOwn(json ?? {}, 'modules')
    ? readVersion2(file.name, shaped(version2))
    : readVersion4(file.name, shaped(version4));
  return model.contents('pdmaner', context);
};
