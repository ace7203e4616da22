import type { Structure } from "ishigaki/3d";

const battlements = { merlon: 1, crenel: 1 };

/** Each structure, with the height that the camera and the throws aim at, and the radius in view. */
export const STRUCTURES: Record<string, { plan: Structure; height: number; radius: number }> = {
  wall: {
    plan: {
      kind: "wall",
      length: 17,
      courses: 14,
      bond: "flemish",
      battlements,
      openings: [
        { start: 2, sill: 5, width: 2, height: 4 },
        { start: 7, width: 3, height: 8 },
        { start: 13, sill: 5, width: 2, height: 4 },
      ],
    },
    height: 2.2,
    radius: 5,
  },
  tower: {
    plan: { kind: "tower", bricks: 20, courses: 26, rings: 2, dome: 6, capstone: true },
    height: 3.5,
    radius: 5.5,
  },
  pyramid: { plan: { kind: "pyramid", base: 11 }, height: 1, radius: 4.2 },
  castle: {
    plan: {
      kind: "castle",
      width: 19,
      depth: 19,
      courses: 12,
      battlements: { merlon: 1, crenel: 3 },
      towers: { bricks: 16, courses: 14, rings: 2 },
    },
    height: 1.5,
    radius: 9.5,
  },
};
