// Published inequalities, as [source, claim, assumptions]. "Cirtoaje" is Vasile Cirtoaje's Mathematical Inequalities,
// volumes 1 to 3, whose statements were taken from the collection in Triple-SOS. "HOL Light" is its Examples/sos.ml.

const [POSITIVE, NONNEGATIVE] = ["a, b, c > 0", "a, b, c >= 0"];

export const PUBLISHED = [
  ["Nesbitt", "a/(b+c) + b/(c+a) + c/(a+b) >= 3/2", POSITIVE],
  ["IMO 1983", "a^2b(a-b) + b^2c(b-c) + c^2a(c-a) >= 0", "a + b >= c; b + c >= a; c + a >= b"],
  ["IMO 2000", "(a-1+1/b)(b-1+1/c)(c-1+1/a) <= 1", `${POSITIVE}; abc = 1`],
  ["IMO 2001", "a/sqrt(a^2+8bc) + b/sqrt(b^2+8ca) + c/sqrt(c^2+8ab) >= 1", POSITIVE],
  ["Iran 1996", "(ab+bc+ca)(1/(a+b)^2 + 1/(b+c)^2 + 1/(c+a)^2) >= 9/4", POSITIVE],
  ["Cirtoaje", "1/(a+b) + 1/(b+c) + 1/(c+a) >= 3/(a+b+c) + (a+b+c)/6", `${NONNEGATIVE}; ab+bc+ca = 3`],
  ["Cirtoaje", "a sqrt(a^2+8bc) + b sqrt(b^2+8ca) + c sqrt(c^2+8ab) <= (a+b+c)^2", NONNEGATIVE],
  ["Cirtoaje", "a sqrt(bc+3) + b sqrt(ca+3) + c sqrt(ab+3) >= 6", `${NONNEGATIVE}; ab+bc+ca = 3`],
  ["Cirtoaje", "1 + a/b + b/c + c/a >= 2sqrt(1 + b/a + c/b + a/c)", POSITIVE],
  ["Cirtoaje", "8abc + 1 >= 9min(a, b, c)", `${NONNEGATIVE}; a+b+c = 3`],
  ["HOL Light", "|x - z| <= |x - y| + |y - z|", ""],
  ["HOL Light", "ac <= yx", "b,c,x,y >= 0; x^2 = c; y^2 = a^2c + b"],
];
