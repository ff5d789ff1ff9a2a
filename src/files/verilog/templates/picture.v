          file = $fopen("{layer}.pgm", "w");
          $fdisplay(file, "P2 %0d %0d 255", WIDTH, HEIGHT);
          for (index = 0; index < WIDTH * HEIGHT; index = index + 1)
            $fdisplay(file, "%0d", raw_values[{table} + {memory}[index / WIDTH * 256 + index % WIDTH]]);
          $fclose(file);
