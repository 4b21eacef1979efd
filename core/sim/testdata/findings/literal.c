int main(void) {
  char *text = "fixed";
  text[0] = 'F'; // want undefined-behavior: read-only
}
