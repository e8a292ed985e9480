/* Draws a random place where the prefix stands, and prints eight words a line with no marks. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
static char words[100000][64];
static int count, places[100000];
#define WORD(at) words[(at) % count]

int main(void) {
  char path[999];
  int n, length;
  srand(time(NULL));
  printf("Which book shall I read to you? ");
  FILE *file = fgets(path, sizeof path, stdin) ? fopen(strtok(path, "\n"), "r") : NULL;
  if (!file) return 1;
  while (fscanf(file, "%63s", words[count]) == 1) count++;
  do printf("Order (2 or more)? ");
  while (scanf("%d", &n) == 1 && n < 2);
  while (printf("How much of it? "), scanf("%d", &length) == 1 && length) {
    int at = rand() % count;
    for (int done = 1; done <= length; done++) {
      printf("%s%c", WORD(at), done % 8 ? ' ' : '\n');
      int found = 0;
      for (int place = 0; place < count; place++) {
        int same = 0;
        while (same < n - 1 && !strcmp(WORD(place + same), WORD(at + same))) same++;
        if (same == n - 1) places[found++] = place;
      }
      at = places[rand() % found] + 1;
    }
    puts("");
  }
  return 0;
}
