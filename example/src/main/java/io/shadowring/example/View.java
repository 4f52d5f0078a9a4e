package io.shadowring.example;

import static io.shadowring.layout.ActorReader.NO_ITEM;

import io.shadowring.example.Arena.Item;
import io.shadowring.example.Arena.Team;
import io.shadowring.layout.EnumProperty;
import io.shadowring.layout.RepLayout;
import io.shadowring.layout.Vec2Property;
import io.shadowring.replica.Replica;
import io.shadowring.smoothing.Interpolator;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.function.ObjLongConsumer;
import javax.swing.JPanel;

/** Draws one client's view: the arena from the interpolator, a little in the past, and the figures from the replica. */
final class View {
    static final int CENTRE = 340;

    private static final int SIDEBAR = 240;
    private static final int LINE = 22;
    private static final int FLASH_TICKS = 4;
    private static final Color OUTSIDE = new Color(0x0b0e14);
    private static final Color UNSEEN = new Color(0x151a24);
    private static final Color SEEN = new Color(0x242c3b);
    private static final Color TEXT = new Color(0xe6e9ef);
    private static final Color FAINT = new Color(0x8c96a8);
    private static final Color RED = new Color(0xff6b6b);
    private static final Color BLUE = new Color(0x5cacff);
    private static final Color AMMO = new Color(0xf2c14e);
    private static final Color HEALTH = new Color(0x6bd98a);
    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);

    final JPanel panel = new JPanel() {
        @Override
        protected void paintComponent(Graphics graphics) {
            Graphics2D g = (Graphics2D) graphics.create();
            draw(g);
            g.dispose();
        }
    };

    private final Client client;
    private final Interpolator smooth;
    private final PlayerReader player;
    private final ScoreReader score;
    private int nextLine;

    View(Client client, Interpolator smooth) {
        this.client = client;
        this.smooth = smooth;
        player = new PlayerReader(client.replica);
        score = new ScoreReader(client.replica);
        panel.setPreferredSize(new Dimension(2 * CENTRE + SIDEBAR, 2 * CENTRE));
    }

    private void draw(Graphics2D g) {
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        g.setFont(FONT);
        g.setColor(OUTSIDE);
        g.fillRect(0, 0, panel.getWidth(), panel.getHeight());
        if (client.isPlaying() && smooth.exists(client.me().actor())) {
            Graphics2D map = (Graphics2D) g.create(0, 0, 2 * CENTRE, 2 * CENTRE);
            arena(map);
            map.dispose();
            sidebar(g);
        }
    }

    private void arena(Graphics2D g) {
        float x = smooth.get(PlayerLayout.POSITION.x(), client.me().actor());
        float y = smooth.get(PlayerLayout.POSITION.y(), client.me().actor());
        g.translate(CENTRE - x, CENTRE - y);
        for (int left = 0; left < Arena.SIZE; left += Arena.CELL) {
            for (int top = 0; top < Arena.SIZE; top += Arena.CELL) {
                g.setColor(isNear(left, x) && isNear(top, y) ? SEEN : UNSEEN);
                g.fillRect(left + 1, top + 1, Arena.CELL - 2, Arena.CELL - 2);
            }
        }
        layer(g, PickupLayout.LAYOUT, PickupLayout.POSITION, this::pickup);
        layer(g, BoltLayout.LAYOUT, BoltLayout.POSITION, this::bolt);
        layer(g, PlayerLayout.LAYOUT, PlayerLayout.POSITION, this::player);
    }

    private static boolean isNear(int cellStart, float viewpoint) {
        return Math.abs(cellStart / Arena.CELL - (int) viewpoint / Arena.CELL) <= Arena.VIEW_CELLS;
    }

    /** Draws the actors of one layout, each with the origin on itself. */
    private void layer(Graphics2D g, RepLayout layout, Vec2Property position, ObjLongConsumer<Graphics2D> sprite) {
        for (int i = 0; i < smooth.actorCount(); i++) {
            long actor = smooth.actorAt(i);
            if (smooth.layoutOf(actor) == layout) {
                Graphics2D at = (Graphics2D) g.create();
                at.translate(smooth.get(position.x(), actor), smooth.get(position.y(), actor));
                sprite.accept(at, actor);
                at.dispose();
            }
        }
    }

    private void pickup(Graphics2D g, long actor) {
        boolean ammo = smooth.get(PickupLayout.CONTENTS.item, actor) == Item.AMMO;
        g.setColor(ammo ? AMMO : HEALTH);
        g.fillRect(-2, -7, 4, 14);
        if (!ammo) {
            g.fillRect(-7, -2, 14, 4);
        }
    }

    private void bolt(Graphics2D g, long actor) {
        g.setColor(colourOf(BoltLayout.TEAM, actor));
        g.fill(circle(4));
    }

    private void player(Graphics2D g, long actor) {
        int radius = Game.PLAYER_RADIUS;
        float facing = smooth.get(PlayerLayout.FACING, actor);
        g.setColor(TEXT);
        g.setStroke(new BasicStroke(4, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        g.draw(new Line2D.Double(0, 0, 1.5 * radius * Math.cos(facing), 1.5 * radius * Math.sin(facing)));
        boolean mine = actor == client.me().actor();
        if (mine) {
            g.draw(circle(radius));
        }
        boolean hurt = mine && client.hurtAt() + FLASH_TICKS > client.replica.tick();
        g.setColor(hurt ? TEXT : colourOf(PlayerLayout.TEAM, actor));
        g.fill(circle(radius));
        // The replica is ahead of the picture, and may have lost this player already.
        if (client.replica.exists(actor)) {
            String name = player.wrap(actor).name();
            g.setColor(TEXT);
            g.drawString(name, -g.getFontMetrics().stringWidth(name) / 2, -radius - 12);
            g.setColor(HEALTH);
            g.fill(new Rectangle2D.Double(-radius, radius + 9, 2.0 * radius * player.health() / Arena.FULL_HEALTH, 4));
        }
    }

    private void sidebar(Graphics2D g) {
        Replica replica = client.replica;
        PlayerReader me = client.me();
        nextLine = 0;
        heading(g, "Score");
        for (int i = 0; i < replica.actorCount(); i++) {
            if (replica.layoutOf(replica.actorAt(i)) == ScoreLayout.LAYOUT) {
                line(g, RED, "Red  " + score.wrap(replica.actorAt(i)).points(Team.RED.group()));
                line(g, BLUE, "Blue  " + score.points(Team.BLUE.group()));
            }
        }
        heading(g, "Health: sent to your team");
        line(g, HEALTH, me.health() + " / " + Arena.FULL_HEALTH);
        heading(g, "Bag: sent only to you");
        for (long id = me.firstInBag(); id != NO_ITEM; id = me.nextInBag(id)) {
            boolean ammo = me.bag(id).item() == Item.AMMO;
            line(
                    g,
                    ammo ? AMMO : HEALTH,
                    (ammo ? "Ammo  " : "Medkit  ") + me.bag(id).count());
        }
        heading(g, "Replica: the lit cells");
        line(g, TEXT, replica.actorCount() + " actors at tick " + replica.tick());
        heading(g, "News");
        client.news().forEach(news -> line(g, TEXT, news));
        nextLine = 2 * CENTRE - 3 * LINE;
        line(g, FAINT, "WASD moves, the mouse fires,");
        line(g, FAINT, "H uses a medkit");
    }

    private void heading(Graphics2D g, String text) {
        nextLine += LINE / 2;
        line(g, FAINT, text);
    }

    private void line(Graphics2D g, Color colour, String text) {
        nextLine += LINE;
        g.setColor(colour);
        g.drawString(text, 2 * CENTRE + 20, nextLine);
    }

    private Color colourOf(EnumProperty<Team> team, long actor) {
        return smooth.get(team, actor) == Team.RED ? RED : BLUE;
    }

    private static Ellipse2D circle(double radius) {
        return new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius);
    }
}
