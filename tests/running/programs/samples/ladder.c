/* Echoes its input, refuses unfair pairs, and prints one ladder backwards. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define MOST 400000
static char words[MOST][64];
static int count, parent[MOST], queue[MOST];

static int compare(const void *a, const void *b) { return strcmp(a, b); }
static int find(const char *word) {
  char(*found)[64] = bsearch(word, words, count, 64, compare);
  return found ? found - words : -1;
}
static void tidy(char *word) {
  word[strcspn(word, "\r\n")] = 0;
  for (; *word; word++) *word = tolower(*word);
}
static int ask(const char *prompt, char *word) {
  printf("%s", prompt);
  if (!fgets(word, 64, stdin)) return 0;
  printf("%s", word);
  tidy(word);
  return *word;
}
static void search(int start, int end) {
  int head = 0, tail = 0;
  memset(parent, -1, sizeof parent);
  parent[queue[tail++] = start] = start;
  while (head < tail && parent[end] < 0) {
    int at = queue[head++];
    char word[64];
    for (int i = 0; words[at][i]; i++) {
      strcpy(word, words[at]);
      for (word[i] = 'a'; word[i] <= 'z'; word[i]++) {
        int next = find(word);
        if (next >= 0 && parent[next] < 0) parent[queue[tail++] = next] = at;
      }
    }
  }
  if (parent[end] < 0) {
    puts("Alas, those two never meet.");
    return;
  }
  printf("Climbing down:");
  for (int at = end; at != start; at = parent[at]) printf(" %s <-", words[at]);
  printf(" %s\n", words[start]);
}
int main(void) {
  char path[999], a[64], b[64];
  printf("Word list: ");
  FILE *file = fgets(path, sizeof path, stdin) ? fopen(strtok(path, "\n"), "r") : NULL;
  if (!file) return 1;
  while (fgets(words[count], 64, file)) tidy(words[count++]);
  qsort(words, count, 64, compare);
  printf("Read %d words.\n", count);
  while (ask("Start word: ", a) && ask("Goal word: ", b)) {
    if (find(a) < 0 || find(b) < 0 || !strcmp(a, b)) puts("Pick two different words that I know.");
    else search(find(a), find(b));
  }
  return 0;
}
