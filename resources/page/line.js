// The result as one line. bandit_gui/casino/classroom/lines.py describes it, and reads it.

const utf8 = (text) => [...new TextEncoder().encode(text)];
const binary = (value, width) => value.toString(2).padStart(width, "0");
const gamma = (value) => binary(value, 2 * value.toString(2).length - 1);
const checksum = (text) => utf8(text).reduce((total, byte) => (total * 131 + byte) % 33554393, 1);

function tidyNickname(text) {
  const visible = text.replace(/\s/g, " ").replace(/(?![\u200c\u200d])\p{C}/gu, "");
  return visible.replace(/ +/g, " ").replace(/^[ \u200c\u200d]+|[ \u200c\u200d]+$/g, "");
}

function lineFor(key, nickname, id, studentsBefore, choices) {
  const name = utf8(nickname);
  const width = Math.max(0, ...choices).toString(2).length;
  const runs = [];
  choices.forEach((machine, round) => {
    if (machine === choices[round - 1]) runs[runs.length - 1].pulls++;
    else runs.push({ machine, pulls: 1 });
  });
  let bits = [...id].map((digit) => binary(parseInt(digit, 16), 4)).join("");
  bits += "0" + gamma(studentsBefore + 1); // a page has no practice games
  bits += gamma(name.length) + name.map((byte) => binary(byte, 8)).join("");
  bits += gamma(width) + gamma(runs.length + 1);
  bits += runs.map((run) => binary(run.machine, width) + gamma(run.pulls)).join("");
  bits = bits.padEnd(5 * Math.ceil(bits.length / 5), "0");
  bits += binary(checksum(key.toUpperCase() + bits), 25);
  const body = bits.replace(/.{5}/g, (five) => "0123456789ABCDEFGHJKMNPQRSTVWXYZ"[parseInt(five, 2)]);
  const shown = nickname.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim();
  return `BANDIT/1 ${shown} / ${key.toUpperCase()} / ${body}`;
}
