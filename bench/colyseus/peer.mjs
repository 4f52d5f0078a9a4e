// Plays a script file (see Colyseus.java) through @colyseus/schema and prints the score as JSON.
import { readFileSync } from "node:fs";
import { createHistogram } from "node:perf_hooks";
import { Decoder, Encoder, StateView, schema, t } from "@colyseus/schema";

const DECODING_CLIENTS = 2;
const FLOATS = ["x", "y", "z", "vx", "vy", "vz", "yaw", "pitch"];
const INTS = ["health", "armor", "ammo", "flags", "score", "ownerId"];
const BYTES = ["state", "team"];
const FIELDS = [...FLOATS, ...INTS, ...BYTES];

const file = new Uint8Array(readFileSync(process.argv[2]).swap32()).buffer;
const ints = new Int32Array(file);
const floats = new Float32Array(file);
const [actorCount, clientCount, warmUp, ticks, moves, hurts, hasViews] = ints;
const firstState = 7;
const firstView = firstState + actorCount * FIELDS.length;
const firstTick = firstView + hasViews * clientCount * actorCount;
const tickWords = moves * 5 + hurts * 2;
const lastState = firstTick + (warmUp + ticks) * tickWords;

const valueAt = (table, actor, field) => (field < FLOATS.length ? floats : ints)[table + actor * FIELDS.length + field];
const sees = (client, actor) => !hasViews || ints[firstView + client * actorCount + actor] === 1;

const Actor = schema(
  Object.fromEntries([
    ...FLOATS.map((name) => [name, t.float32()]),
    ...INTS.map((name) => [name, t.int32()]),
    ...BYTES.map((name) => [name, t.int8()]),
  ]),
  "Actor",
);
const World = schema({ actors: hasViews ? t.map(Actor).view() : t.map(Actor) }, "World");

Encoder.BUFFER_SIZE = 64 * 1024 + actorCount * 256;
const world = new World();
const encoder = new Encoder(world);
const actors = Array.from({ length: actorCount }, (_, number) => {
  const actor = new Actor();
  FIELDS.forEach((name, field) => (actor[name] = valueAt(firstState, number, field)));
  world.actors.set(String(number), actor);
  return actor;
});
const clients = Array.from({ length: clientCount }, (_, number) => {
  const view = hasViews ? new StateView() : undefined;
  actors.forEach((actor, index) => sees(number, index) && view?.add(actor));
  const decoder = number < DECODING_CLIENTS ? new Decoder(new World()) : undefined;
  return { view, decoder, buffer: new Uint8Array(Encoder.BUFFER_SIZE), length: 0 };
});
const decoding = clients.filter((client) => client.decoder);

function write(at) {
  for (let i = 0; i < moves; i++, at += 5) {
    const actor = actors[ints[at]];
    actor.x = floats[at + 1];
    actor.y = floats[at + 2];
    actor.z = floats[at + 3];
    actor.yaw = floats[at + 4];
  }
  for (let i = 0; i < hurts; i++, at += 2) {
    actors[ints[at]].health = ints[at + 1];
  }
}

function send() {
  const cursor = { offset: 0 };
  const shared = encoder.encode(cursor);
  const sharedEnd = cursor.offset;
  for (const client of clients) {
    cursor.offset = sharedEnd;
    const bytes = hasViews ? encoder.encodeView(client.view, sharedEnd, cursor) : shared;
    client.buffer.set(bytes);
    client.length = bytes.length;
  }
  encoder.discardChanges();
}

const decode = (client) => client.decoder.decode(client.buffer.subarray(0, client.length));

function timed(histogram, action) {
  const start = process.hrtime.bigint();
  action();
  histogram?.record(process.hrtime.bigint() - start + 1n);
}

function mismatchesOf(client, number) {
  let count = 0;
  for (let actor = 0; actor < actorCount; actor++) {
    const held = client.decoder.state.actors?.get(String(actor));
    const exact = held && FIELDS.every((name, field) => held[name] === valueAt(lastState, actor, field));
    count += (sees(number, actor) ? exact : !held) ? 0 : 1;
  }
  return count;
}

send();
decoding.forEach(decode);

const tickNanos = createHistogram();
const decodeNanos = createHistogram();
let bytes = 0;
for (let tick = 0; tick < warmUp + ticks; tick++) {
  const measured = tick >= warmUp;
  timed(measured ? tickNanos : undefined, () => {
    write(firstTick + tick * tickWords);
    send();
  });
  decoding.forEach((client) => timed(measured ? decodeNanos : undefined, () => decode(client)));
  bytes += measured ? clients.reduce((sum, client) => sum + client.length, 0) : 0;
}

console.log(
  JSON.stringify({
    tickMicros: tickNanos.percentile(50) / 1000,
    decodeMicros: decodeNanos.percentile(50) / 1000,
    bytesPerClientTick: bytes / ticks / clientCount,
    mismatches: decoding.reduce((sum, client, number) => sum + mismatchesOf(client, number), 0),
  }),
);
