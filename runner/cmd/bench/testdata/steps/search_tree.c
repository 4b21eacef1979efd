// A balanced search tree.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Node { int key, height; struct Node *left, *right; } Node;

static int max(int a, int b) { return a > b ? a : b; }
static int height(Node *n) { return n ? n->height : 0; }
static int balance(Node *n) { return n ? height(n->left) - height(n->right) : 0; }
static void measure(Node *n) { n->height = 1 + max(height(n->left), height(n->right)); }

static Node *turnRight(Node *y) {
  Node *x = y->left;
  y->left = x->right;
  x->right = y;
  measure(y);
  measure(x);
  return x;
}

static Node *turnLeft(Node *x) {
  Node *y = x->right;
  x->right = y->left;
  y->left = x;
  measure(x);
  measure(y);
  return y;
}

Node *insert(Node *n, int key) {
  if (!n) {
    n = malloc(sizeof *n);
    *n = (Node){key, 1, NULL, NULL};
    return n;
  }
  if (key < n->key) n->left = insert(n->left, key);
  else if (key > n->key) n->right = insert(n->right, key);
  else return n;
  measure(n);
  int b = balance(n);
  if (b > 1 && key < n->left->key) return turnRight(n);
  if (b < -1 && key > n->right->key) return turnLeft(n);
  if (b > 1 && key > n->left->key) {
    n->left = turnLeft(n->left);
    return turnRight(n);
  }
  if (b < -1 && key < n->right->key) {
    n->right = turnRight(n->right);
    return turnLeft(n);
  }
  return n;
}

bool has(Node *n, int key) { return n && (n->key == key || has(key < n->key ? n->left : n->right, key)); }

Node *root;

int main(void) {
  int found = 0;
  for (int i = 0; i < 1000; i++) root = insert(root, i * 7919 % 5003);
  for (int i = 0; i < 2000; i++) found += has(root, i);
  printf("%d %d\n", height(root), found);
}
