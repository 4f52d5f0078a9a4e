/**
 * Match recordings. A {@link io.shadowring.recording.Recorder} is one more connection of a world, whose packets go to a
 * file. A {@link io.shadowring.recording.Recording} is such a file opened for reading, and a {@link
 * io.shadowring.recording.Playback} feeds it to a replica.
 *
 * <p>A <em>frame</em> is a checksummed piece of the file; each recorded tick has one. A <em>keyframe</em> is a tick at
 * which every actor is sent whole again, so that a new replica can start there.
 */
@NullMarked
package io.shadowring.recording;

import org.jspecify.annotations.NullMarked;
