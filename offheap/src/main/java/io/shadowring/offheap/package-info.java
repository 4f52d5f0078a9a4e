/**
 * Off-heap memory, knowing nothing of replication.
 *
 * <p>A {@link io.shadowring.offheap.Pool} owns all memory and hands out <em>blocks</em>, each named by its address.
 * A freed block stays mapped until the pool closes, so a reader on another thread that holds an old address reads
 * stale bytes but never faults. That does not hold for the growing structures (lists, maps, queues and writers), which
 * only their own thread may read. Every structure here takes its blocks from a pool and needs no closing of its own.
 */
@NullMarked
package io.shadowring.offheap;

import org.jspecify.annotations.NullMarked;
