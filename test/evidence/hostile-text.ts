import fc from 'fast-check';

/** Anything but a line feed that a terminal acts on, that reorders text, or that XML cannot hold. */
export const UNPRINTABLE = /(?!\n)[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufffe\uffff]/u;

const FRAGMENTS = [
  ...['<script>', '</style>', '<img src=x onerror=alert(1)>', '<!--', ']]>', '&amp;', '&#27;', '"', "'", '\\'],
  ...['![a](http://a.example/b)', '[a]: b', 'www.a.example', 'a@b.example', '@team', '#12', ':tada:', '<http://a.b>'],
  ...['`', '```', '~~~', '**', '_', '__a__', '|', '# ', '- ', '+ ', '1. ', '2) ', '> ', '---', '===', '    ', ' ', 'a'],
  ...['\n', '\r\n', '\n\n', '\t', '\0', '\u001b[2J', '\u001b[31m', '\u001b]8;;', '\u009b', '\u007f', '\u0008'],
  ...['\u202e', '\u2066', '\u200f', '\u2028', '\ud800', '\uffff', '::', ':', '##[error]', '##vso[', '#', '['],
  ...['[[ATTACHMENT|a]]', '$', '{', '}', '*/', '//', "');process.exit(9);('"],
];

export const hostileText = fc
  .array(fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...FRAGMENTS) }, fc.string({ unit: 'binary', maxLength: 3 })))
  .map((parts) => parts.join(''));
