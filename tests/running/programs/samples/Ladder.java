// Makes a new Scanner for each prompt, so each line must be typed only when it is awaited.
package edu;

import java.nio.file.*;
import java.util.*;

public class Ladder {
  static String ask(String prompt) {
    System.out.print(prompt);
    return new Scanner(System.in).nextLine();
  }

  public static void main(String[] arguments) throws Exception {
    String file = Files.readString(Path.of(ask("File: "))).toLowerCase();
    Set<String> unused = new HashSet<>(Arrays.asList(file.split("\\s+")));
    String start = ask("From: ").toLowerCase(), end = ask("To: ").toLowerCase();
    Deque<List<String>> queue = new ArrayDeque<>(List.of(List.of(start)));
    while (!queue.isEmpty()) {
      List<String> ladder = queue.poll();
      String last = ladder.get(ladder.size() - 1);
      if (last.equals(end)) {
        System.out.println(ladder);
        return;
      }
      for (int at = 0; at < last.length(); at++) {
        for (char letter = 'a'; letter <= 'z'; letter++) {
          String next = last.substring(0, at) + letter + last.substring(at + 1);
          if (unused.remove(next) && !next.equals(start)) {
            List<String> longer = new ArrayList<>(ladder);
            longer.add(next);
            queue.add(longer);
          }
        }
      }
    }
    System.out.println("Ingen stege.");
  }
}
