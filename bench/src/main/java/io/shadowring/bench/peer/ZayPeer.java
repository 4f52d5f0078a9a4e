package io.shadowring.bench.peer;

import com.jme3.network.Client;
import com.jme3.network.HostedConnection;
import com.jme3.network.Message;
import com.jme3.network.MessageListener;
import com.jme3.network.base.MessageProtocol;
import com.simsilica.es.Entity;
import com.simsilica.es.EntityId;
import com.simsilica.es.EntitySet;
import com.simsilica.es.base.DefaultEntityData;
import com.simsilica.es.client.RemoteEntityData;
import com.simsilica.es.net.GetEntitySetMessage;
import com.simsilica.es.server.EntityDataHostedService;
import com.simsilica.es.server.HostedEntityData;
import io.shadowring.bench.peer.ZayComponents.Health;
import io.shadowring.bench.peer.ZayComponents.Pose;
import io.shadowring.bench.peer.ZayComponents.Rest;
import io.shadowring.bench.peer.ZayComponents.View;
import io.shadowring.bench.workload.ActorTable;
import io.shadowring.bench.workload.Field;
import io.shadowring.bench.workload.Script;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Zay-ES-Net's own server and client classes, joined by stand-in connections that serialize into memory. */
final class ZayPeer implements Peer {
    private static final int CHANNEL = 0;
    private static final int MESSAGE_BYTES = Short.MAX_VALUE + Short.BYTES;
    private static final int SPAWN_BYTES = 160;

    /** Changes to a message: near the most that fit, which costs fewer bytes than the default of 20. */
    private static final int CHANGE_BATCH = 900;

    private final Script script;
    private final DefaultEntityData world = new DefaultEntityData();
    private final EntityId[] entities;
    private final List<Link> links = new ArrayList<>();
    private final ByteBuffer scratch = ByteBuffer.allocate(MESSAGE_BYTES);

    ZayPeer(Script script) {
        this.script = script;
        EntityDataHostedService service = new EntityDataHostedService(CHANNEL, world);
        service.setMaxChangeBatchSize(CHANGE_BATCH);
        ZayComponents.register();
        ActorTable state = script.state();
        entities = new EntityId[script.scenario().actors()];
        for (int actor = 0; actor < entities.length; actor++) {
            entities[actor] = world.createEntity();
            Pose pose = new Pose(
                    state.real(actor, Field.X),
                    state.real(actor, Field.Y),
                    state.real(actor, Field.Z),
                    state.real(actor, Field.YAW));
            world.setComponents(
                    entities[actor], pose, new Health(state.bits(actor, Field.HEALTH)), new Rest(state, actor));
        }
        for (int client = 0; client < script.scenario().clients(); client++) {
            links.add(new Link(service, client));
        }
        for (int client = 0; client < decodingClients(); client++) {
            decode(client);
        }
    }

    @Override
    public void serve() {
        for (int i = 0; i < script.moves(); i++) {
            world.setComponent(
                    entities[script.moved(i)], new Pose(script.x(i), script.y(i), script.z(i), script.yaw(i)));
        }
        for (int i = 0; i < script.hurts(); i++) {
            world.setComponent(entities[script.hurt(i)], new Health(script.health(i)));
        }
        for (Link link : links) {
            link.wire.clear();
            link.host.sendUpdates();
        }
    }

    @Override
    public long bytesSent() {
        return links.stream().mapToLong(link -> link.wire.position()).sum();
    }

    @Override
    public int decodingClients() {
        return Math.min(DECODING_CLIENTS, links.size());
    }

    @Override
    public void decode(int client) {
        links.get(client).decode();
    }

    @Override
    public long mismatches() {
        long mismatches = 0;
        for (Link link : links.subList(0, decodingClients())) {
            ActorTable held = new ActorTable(entities.length);
            for (Entity entity : link.set) {
                Rest rest = entity.get(Rest.class);
                rest.copyTo(held);
                entity.get(Pose.class).copyTo(held, rest.actor);
                held.putBits(rest.actor, Field.HEALTH, entity.get(Health.class).value);
            }
            mismatches += link.view.stream()
                    .filter(actor -> !held.sameActor(actor, script.state()))
                    .count();
            mismatches += Math.max(0, link.set.size() - link.view.cardinality());
        }
        return mismatches;
    }

    private static <T> T standIn(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private final class Link {
        final BitSet view = new BitSet();
        final ByteBuffer wire = ByteBuffer.allocate(MESSAGE_BYTES + entities.length * SPAWN_BYTES);
        final HostedEntityData host;
        final EntitySet set;
        private final HostedConnection connection;
        private final Client client;
        private final MessageProtocol protocol = new MessageProtocol();
        private final List<MessageListener<Client>> listeners = new ArrayList<>();

        Link(EntityDataHostedService service, int number) {
            IntStream.range(0, entities.length)
                    .filter(actor -> script.sees(number, actor))
                    .forEach(view::set);
            connection = standIn(HostedConnection.class, (proxy, method, args) -> toClient(method.getName(), args));
            host = new HostedEntityData(service, connection, world);
            client = standIn(Client.class, (proxy, method, args) -> toServer(method.getName(), args));
            set = new RemoteEntityData(client, CHANNEL)
                    .getEntities(script.hasViews() ? new View(view) : null, Pose.class, Health.class, Rest.class);
        }

        void decode() {
            protocol.addBuffer(wire.duplicate().flip());
            for (Message message = protocol.getMessage(); message != null; message = protocol.getMessage()) {
                for (MessageListener<Client> listener : listeners) {
                    listener.messageReceived(client, message);
                }
            }
            set.applyChanges();
        }

        private @Nullable Object toClient(String method, Object[] args) {
            if (!method.equals("send")) {
                throw new UnsupportedOperationException(method);
            }
            wire.put(MessageProtocol.messageToBuffer((Message) args[args.length - 1], scratch.clear()));
            return null;
        }

        @SuppressWarnings("unchecked")
        private @Nullable Object toServer(String method, Object[] args) {
            switch (method) {
                case "addMessageListener" -> listeners.add((MessageListener<Client>) args[0]);
                case "send" -> host.getEntitySet(connection, (GetEntitySetMessage) args[1]);
                default -> throw new UnsupportedOperationException(method);
            }
            return null;
        }
    }
}
