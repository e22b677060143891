#include <stdio.h>

int main(void) {
    int n;
    double distance = 0, hours = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++) {
        double length, speed;
        if (scanf("%lf %lf", &length, &speed) != 2) return 1;
        distance += length;
        hours += length / speed;
    }
    printf("%.7f\n", distance / hours);
    return 0;
}
