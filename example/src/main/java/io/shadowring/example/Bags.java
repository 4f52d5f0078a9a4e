package io.shadowring.example;

import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.example.Arena.Item;

/** The rules of a player's inventory. */
final class Bags {
    private Bags() {}

    static int count(PlayerReader player, Item item) {
        int count = 0;
        for (long id = player.firstInBag(); id != NO_ITEM; id = player.nextInBag(id)) {
            count += player.bag(id).item() == item ? player.bag(id).count() : 0;
        }
        return count;
    }

    /** Adds to a stack that has room, or starts another. Returns false if the bag is full. */
    static boolean put(PlayerWriter player, Item item, int count) {
        for (long id = player.firstInBag(); id != NO_ITEM; id = player.nextInBag(id)) {
            StackWriter stack = player.bag(id);
            if (stack.item() == item && stack.count() + count <= Arena.MOST_IN_STACK) {
                stack.count(stack.count() + count);
                return true;
            }
        }
        if (player.bagSize() == Arena.BAG_SLOTS) {
            return false;
        }
        player.bag(player.addToBag()).item(item).count(count);
        return true;
    }

    /** Spends one. Returns false if there is none. */
    static boolean take(PlayerWriter player, Item item) {
        for (long id = player.firstInBag(); id != NO_ITEM; id = player.nextInBag(id)) {
            StackWriter stack = player.bag(id);
            if (stack.item() == item) {
                if (stack.count(stack.count() - 1).count() == 0) {
                    player.removeFromBag(id);
                }
                return true;
            }
        }
        return false;
    }
}
