package io.shadowring.example;

import java.awt.GraphicsEnvironment;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Starts the server and its clients as processes on loopback, and ends them when it ends. */
final class Launcher {
    private static final String USAGE = """
            Usage: run                       play in a window, against bots
                   run --headless [SECONDS]  let bots play for 1 to 3600 seconds (5), and check every client""";

    private static final List<String> BOTS = List.of(
            "Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak", "Pine", "Rowan", "Yew", "Alder");
    private static final int MOST_SECONDS = 3600;

    /** What a headless match is allowed beyond twice its length, to start and to settle. */
    private static final int SPARE_SECONDS = 60;

    private final String secret = UUID.randomUUID().toString();

    private Launcher() {}

    /** Exits with 0 if all went well, 1 if not, and 2 for bad arguments. */
    public static void main(String[] args) throws IOException, InterruptedException {
        String given = String.join(" ", args);
        if (given.equals("--help")) {
            System.out.println(USAGE);
            return;
        }
        boolean headless = given.matches("--headless( [1-9]\\d{0,3})?");
        int seconds = !headless ? 0 : args.length == 1 ? 5 : Integer.parseInt(args[1]);
        if (!(headless || given.isEmpty()) || seconds > MOST_SECONDS) {
            exit(2, "Cannot use the arguments: " + given + "\n" + USAGE);
        }
        if (!headless && GraphicsEnvironment.isHeadless()) {
            exit(2, "There is no display for the window. Try --headless.");
        }
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
        new Launcher().play(seconds);
    }

    private void play(int seconds) throws IOException, InterruptedException {
        if (seconds > 0) {
            CompletableFuture.delayedExecutor(2L * seconds + SPARE_SECONDS, TimeUnit.SECONDS)
                    .execute(() -> exit(1, "The match did not finish in time."));
        }
        List<String> length = List.of(String.valueOf(seconds * Arena.TICKS_PER_SECOND), String.valueOf(BOTS.size()));
        Process server =
                java("Server", length, List.of()).redirectOutput(Redirect.PIPE).start();
        String announced = server.inputReader().readLine();
        if (announced == null) {
            throw new IOException("the server did not start");
        }
        List<String> address = List.of(announced.split(" ", 2));
        if (seconds == 0) {
            java("Bots", address, BOTS).redirectOutput(Redirect.DISCARD).start();
            System.exit(java("Window", address, List.of()).start().waitFor());
        }
        Process some = java("Bots", address, BOTS.subList(0, BOTS.size() / 2)).start();
        Process others = java("Bots", address, BOTS.subList(BOTS.size() / 2, BOTS.size()))
                .start();
        if (some.waitFor() != 0 || others.waitFor() != 0 || server.waitFor() != 0) {
            exit(1, "The match failed.");
        }
        System.out.println("All " + BOTS.size() + " clients played, and ended exact.");
    }

    private ProcessBuilder java(String mainClass, List<String> arguments, List<String> more) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "--class-path=" + System.getProperty("java.class.path"),
                Launcher.class.getPackageName() + "." + mainClass));
        command.addAll(arguments);
        command.addAll(more);
        ProcessBuilder process = new ProcessBuilder(command).inheritIO();
        process.environment().put(Tokens.VARIABLE, secret);
        return process;
    }

    private static void exit(int status, String message) {
        System.err.println(message);
        System.exit(status);
    }
}
