// Dijkstra's and Floyd's algorithms on a matrix.
#include <stdbool.h>
#include <stdio.h>

#define V 64
#define FAR 1000000
int graph[V][V], all[V][V], n;

int nearest(int distance[], bool done[]) {
  int least = FAR + 1, which = -1;
  for (int v = 0; v < n; v++)
    if (!done[v] && distance[v] < least) {
      least = distance[v];
      which = v;
    }
  return which;
}

int dijkstra(int from, int to) {
  int distance[V];
  bool done[V];
  for (int i = 0; i < n; i++) {
    distance[i] = FAR;
    done[i] = false;
  }
  distance[from] = 0;
  for (int round = 0; round < n; round++) {
    int u = nearest(distance, done);
    done[u] = true;
    for (int v = 0; v < n; v++)
      if (!done[v] && graph[u][v] && distance[u] + graph[u][v] < distance[v]) distance[v] = distance[u] + graph[u][v];
  }
  return distance[to];
}

void floyd(void) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        if (all[i][k] + all[k][j] < all[i][j]) all[i][j] = all[i][k] + all[k][j];
}

int main(void) {
  sscanf("30", "%d", &n);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      graph[i][j] = (i * 7 + j * 13) % 17;
      all[i][j] = graph[i][j] ? graph[i][j] : FAR;
    }
  floyd();
  for (int i = 1; i < 6; i++) printf("%d %d\n", dijkstra(0, i), all[0][i]);
}
