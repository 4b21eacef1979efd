int *nothing;

int main(void) { return nothing[2]; } // want out-of-bounds: read through a null pointer
