int main(int argc, char **argv) { return 1 / (argc - 1); } // want undefined-behavior: division by zero
