package io.shadowring.example;

import io.shadowring.quic.QuicClient;
import io.shadowring.smoothing.Interpolator;
import io.shadowring.smoothing.ServerClock;
import java.awt.Point;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.io.IOException;
import java.util.BitSet;
import java.util.SplittableRandom;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/** The client that a person plays. Swing's thread owns it. A bot has the controls until the first key or click. */
final class Window {
    private static final int FRAME_MILLIS = 16;

    private final QuicClient network;
    private final Client client;
    private final Bot autopilot;
    private final ServerClock clock = new ServerClock(Arena.TICKS_PER_SECOND);
    private final Interpolator smooth;
    private final View view;
    private final BitSet keys = new BitSet();
    private Point pointer = new Point();
    private boolean firing;
    private boolean manual;
    private long answeredTick;

    private Window(QuicClient network) {
        this.network = network;
        network.replica().adoptThread();
        client = new Client(network.replica());
        autopilot = new Bot(client, new SplittableRandom());
        smooth = Interpolator.builder(client.replica)
                .mark(PlayerLayout.POSITION, PlayerLayout.FACING, BoltLayout.POSITION, PickupLayout.POSITION)
                .hold(PlayerLayout.TEAM, BoltLayout.TEAM, PickupLayout.CONTENTS.item)
                .teleportOn(PlayerLayout.RESPAWNS)
                .build();
        client.replica.setListener(smooth.listener(client.listener()));
        view = new View(client, smooth);
    }

    /** Takes the server's port and pin. */
    public static void main(String[] args) throws IOException {
        QuicClient network = Client.connect(args[0], args[1], "You");
        SwingUtilities.invokeLater(() -> new Window(network).open());
    }

    private void open() {
        JFrame frame = new JFrame("Shadowring arena");
        frame.add(view.panel);
        frame.setResizable(false);
        frame.pack();
        listen(frame);
        frame.setVisible(true);
        new Timer(FRAME_MILLIS, event -> frame()).start();
    }

    private void frame() {
        if (!network.poll()) {
            System.err.println("Disconnected: " + network.disconnect());
            exit(1);
        }
        long now = System.nanoTime();
        clock.observe(client.replica.tick(), now);
        smooth.advanceTo(clock.renderTick(now));
        long tick = (long) clock.serverTick(now);
        if (tick != answeredTick) {
            answeredTick = tick;
            if (!manual) {
                autopilot.play();
            } else if (client.isPlaying()) {
                steer();
            }
            network.flush();
        }
        view.panel.repaint();
    }

    private void steer() {
        int dx = held(KeyEvent.VK_D, KeyEvent.VK_RIGHT) - held(KeyEvent.VK_A, KeyEvent.VK_LEFT);
        int dy = held(KeyEvent.VK_S, KeyEvent.VK_DOWN) - held(KeyEvent.VK_W, KeyEvent.VK_UP);
        client.input.moving(dx != 0 || dy != 0).heading((float) Math.atan2(dy, dx));
        client.input.firing(firing).aim((float) Math.atan2(pointer.y - View.CENTRE, pointer.x - View.CENTRE));
        client.sendInput();
    }

    private int held(int key, int alternative) {
        return keys.get(key) || keys.get(alternative) ? 1 : 0;
    }

    private void listen(JFrame frame) {
        frame.addKeyListener(new KeyAdapter() {
            @Override
            public void keyPressed(KeyEvent event) {
                manual = true;
                keys.set(event.getKeyCode());
                if (event.getKeyCode() == KeyEvent.VK_H && client.isPlaying()) {
                    client.heal();
                }
            }

            @Override
            public void keyReleased(KeyEvent event) {
                keys.clear(event.getKeyCode());
            }
        });
        MouseAdapter mouse = new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                manual = true;
                firing = true;
            }

            @Override
            public void mouseReleased(MouseEvent event) {
                firing = false;
            }

            @Override
            public void mouseMoved(MouseEvent event) {
                pointer = event.getPoint();
            }

            @Override
            public void mouseDragged(MouseEvent event) {
                mouseMoved(event);
            }
        };
        view.panel.addMouseListener(mouse);
        view.panel.addMouseMotionListener(mouse);
        frame.addWindowListener(new WindowAdapter() {
            @Override
            public void windowDeactivated(WindowEvent event) {
                keys.clear();
            }

            @Override
            public void windowClosing(WindowEvent event) {
                exit(0);
            }
        });
    }

    private void exit(int status) {
        smooth.close();
        network.close();
        System.exit(status);
    }
}
