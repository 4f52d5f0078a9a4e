/** Off-heap blocks, bitsets, maps and bit streams. An implementation detail of the engine. */
module io.shadowring.offheap {
    requires static org.jspecify;
    requires transitive org.agrona;

    exports io.shadowring.offheap;
}
