/** Runs over real loopback sockets: QUIC as the rig's transport, and a trial of many clients in real time. */
@NullMarked
package io.shadowring.bench.quic;

import org.jspecify.annotations.NullMarked;
