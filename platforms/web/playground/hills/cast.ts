// The things that move: each is a mesh, from which its body is made.
import type { BodyId, World } from "ishigaki/3d";
import { addBodyFor, type BodyForOptions, type Followers } from "ishigaki/three";
import { Group, type Object3D } from "three";

export class Cast extends Group {
  readonly world: World;
  readonly followers: Followers;

  constructor(world: World, followers: Followers) {
    super();
    this.world = world;
    this.followers = followers;
  }

  /** Gives `object` a body where it stands, and draws it there from now on. */
  embody(object: Object3D, options: BodyForOptions): BodyId {
    const body = addBodyFor(this.world, object, options);
    this.add(object);
    this.followers.add(object, body);
    return body;
  }
}
