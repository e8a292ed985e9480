/* Takes the dictionary and the output file as arguments, and writes in capitals. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static char words[400000][64];
static int count;

static int compare(const void *a, const void *b) { return strcmp(a, b); }
int main(int argc, char **argv) {
  if (argc != 3) return 1;
  FILE *in = fopen(argv[1], "r"), *out = fopen(argv[2], "w");
  while (fscanf(in, "%63s", words[count]) == 1) {
    for (char *c = words[count]; *c; c++) *c = toupper(*c);
    count++;
  }
  qsort(words, count, 64, compare);
  for (int w = count - 1; w >= 0; w--) {
    fprintf(out, "%s ->", words[w]);
    for (size_t i = 0; i < strlen(words[w]); i++) {
      char other[64];
      strcpy(other, words[w]);
      for (other[i] = 'A'; other[i] <= 'Z'; other[i]++)
        if (other[i] != words[w][i] && bsearch(other, words, count, 64, compare))
          fprintf(out, " %s", other);
    }
    fputc('\n', out);
  }
  printf("Done: %d words\n", count);
  return 0;
}
