// The site's demos, in the order of the navigation. To add one, give it an entry here and:
//
// - `<name>.html`, with `<!-- head -->` and `<!-- header -->` where those are to go;
// - its code in `<name>/`, which the site shows as its source;
// - its picture, `docs/images/web-<name>.jpg`.

export const DEMOS: Record<string, { title: string; summary: string }> = {
  demolition: {
    title: "Demolition",
    summary: "Throw iron balls at a castle of 2,476 bricks, laid dry or in mortar.",
  },
  arch: {
    title: "Tilting arch",
    summary: "Watch the line of thrust move, and see the arch fall where theory says that it must.",
  },
  hills: {
    title: "Hills",
    summary: "Drive a sprung car over terrain, get out and walk, and bowl over some ragdolls.",
  },
  fruit: {
    title: "Sticky fruit",
    summary: "Green mandarins stick to ripe ones, and dangle in chains when you lift them.",
  },
  portfolio: {
    title: "Portfolio",
    summary: "A web page whose badges are real text that you can throw.",
  },
};
