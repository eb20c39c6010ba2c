# Draws the benchmark's plots from the tables that `abut-bench --save` wrote.
# Run it in their folder; the pictures are written there too.

ink = '#1f2933'; faint = '#7b8794'; rule = '#e4e7eb'
blue = '#0b62d6'; sky = '#62b0f5'; teal = '#12a594'; grey = '#9aa5b1'
orange = '#e8590c'; amber = '#f0b429'; plum = '#a347ba'; red = '#d12f3f'

set datafile separator tab
set datafile columnheaders
set border 3 linecolor rgb grey
set tics nomirror out scale 0.5, 0 textcolor rgb ink
set grid ytics linetype 1 linecolor rgb rule
set key textcolor rgb ink reverse Left samplen 2 spacing 1.2
set xlabel textcolor rgb faint
set ylabel textcolor rgb faint
set title font 'DejaVu Sans Bold,13' textcolor rgb ink
set style fill solid noborder

canvas(height) = sprintf("set terminal pngcairo size 1200,%d font 'DejaVu Sans,12' noenhanced", height)
dotted = 'with linespoints linewidth 2.5 pointtype 7 pointsize 0.9 linecolor rgb'
dashed = "with lines linewidth 2 dashtype (8, 6) linecolor rgb"
counts = '("100" 1e2, "1,000" 1e3, "10,000" 1e4, "100,000" 1e5, "1,000,000" 1e6)'
times(x) = sprintf(x < 1 ? '%.2fx' : x < 10 ? '%.1fx' : '%.0fx', x)
found(file) = system('test -f '.file.' && echo yes') eq 'yes'

# Speed beside the peers, for the games and the workloads. A table that was not run, or that has no
# peer at all, is not drawn.
do for [games = 0:1] {
    sheet = games ? 'games.tsv' : 'workloads.tsv'
    if (!found(sheet)) {
        continue
    }
    speed = games ? 5 : 7 # Its column. The floor and the aim follow.
    unset logscale
    set xrange [*:*]
    set yrange [*:*]
    stats sheet using 0:(valid(speed) ? column(speed) : 0) nooutput
    if (STATS_max_y > 0) {
        eval canvas(640)
        set output games ? 'bench-games.png' : 'bench-speed.png'
        set title "Abut's speed over ".(games ? 'Box2D 3.1' : 'the fastest of Box2D and Chipmunk (map_ray: over plain grid code)')
        unset grid
        set grid xtics linetype 1 linecolor rgb rule
        set logscale x
        least = games ? 0.1 : 0.4
        set xrange [least:games ? 30 : 200]
        set yrange [STATS_records - 0.3:-0.7]
        set xtics ('0.2x' 0.2, '0.5x' 0.5, '1x' 1, '2x' 2, '5x' 5, '10x' 10, '20x' 20, '50x' 50, '100x' 100)
        set key top right
        plot sheet using speed:0:(1):(column(speed) >= column(speed + 1) ? column(speed) : 1):($0 - 0.3):($0 + 0.3):ytic(1) with boxxyerror linecolor rgb blue title 'Floor met', \
             '' using speed:0:(1):(column(speed) < column(speed + 1) ? column(speed) : 1):($0 - 0.3):($0 + 0.3) with boxxyerror linecolor rgb orange title 'Floor missed', \
             '' using (column(speed + 1)):($0 - 0.4):(0):(0.8) with vectors nohead linewidth 2.5 linecolor rgb ink title 'Floor', \
             '' using (column(speed + 2)):0 with points pointtype 13 pointsize 1.5 linecolor rgb amber title 'Aim', \
             '' using (least):0:(times(column(speed))) with labels left offset 1.5, 0 font 'DejaVu Sans Bold,12' textcolor rgb ink notitle
        unset grid
        set grid ytics linetype 1 linecolor rgb rule
    }
}

# The rest are of the experiments, which run all together or not at all.
if (!found('scaling.tsv')) {
    exit
}

# Step time against the number of bodies. The last row has the most that fit in a frame.
eval canvas(700)
set output 'bench-scaling.png'
set title 'Moving every body and finding every contact'
set yrange [0.001:1000]
set logscale xy
set xrange [80:1.3e6]
set xtics @counts
set ytics ('1 µs' 0.001, '10 µs' 0.01, '100 µs' 0.1, '1 ms' 1, '10 ms' 10, '100 ms' 100, '1 s' 1000)
set xlabel 'Bodies'
set ylabel 'Time a step'
set key bottom right invert
set label 1 '60 steps a second' at 90, 1000.0 / 60 offset 0, 0.7 textcolor rgb faint
plot 1000.0 / 60 @dashed faint notitle, \
     'scaling.tsv' using 1:5 @dotted grey title columnheader(5), \
     '' using 1:8 @dotted plum title columnheader(8), \
     '' using 1:7 @dotted amber title columnheader(7), \
     '' using 1:6 @dotted orange title columnheader(6), \
     '' using 1:4 @dotted teal title columnheader(4), \
     '' using 1:3 @dotted sky title columnheader(3), \
     '' using 1:2 with linespoints linewidth 4 pointtype 7 pointsize 1.1 linecolor rgb blue title columnheader(2)
unset label 1
unset logscale
set xtics autofreq
set ytics autofreq

# Step time against cell size.
eval canvas(460)
set output 'bench-cell-size.png'
set multiplot layout 1, 2
set xrange [0.5:25.5]
set yrange [0:*]
set xtics (1, 5, 10, 15, 20, 25)
set xlabel 'Least cell size (bodies are 1 to 2 across)'
set ylabel 'Milliseconds a step'
set key bottom right noinvert
set title '350 bodies on 50 x 50'
plot 'cell_size_curves.tsv' using 1:2 @dotted sky title 'A fixed size', '' using 1:3 @dashed blue title 'Automatic'
set title 'A large crowd'
plot 'cell_size_curves.tsv' using 1:4 @dotted sky title 'A fixed size', '' using 1:5 @dashed blue title 'Automatic'
unset multiplot

# Lane widths and threads.
set output 'bench-parallel.png'
set multiplot layout 1, 2
set xtics autofreq
set format y '%gx'
set key top left horizontal
set boxwidth 0.26
set title 'Lanes against scalar'
set xlabel 'Lanes'
set ylabel 'Speed'
set xrange [*:*]
set offsets 0.2, 0.2, graph 0.2, 0
plot for [i = 0:2] 'lanes.tsv' using ($0 + (i - 1) * 0.28):3 + 2 * i with boxes \
         linecolor rgb word(blue.' '.sky.' '.teal, i + 1) title word('Overlap Contact Step', i + 1), \
     for [i = 0:2] '' using ($0 + (i - 1) * 0.28):3 + 2 * i:(times(column(3 + 2 * i))) with labels \
         offset 0, 0.6 font ',10' textcolor rgb ink notitle, \
     '' using 0:(0):xtic(1) with dots linecolor rgb grey notitle
set title 'Two threads against one'
set xlabel 'Bodies'
set xrange [-0.6:2.6]
set boxwidth 0.5
plot 'threads.tsv' using 0:4:xtic($1 < 1000 ? strcol(1) : sprintf('%d,%03d', $1 / 1000, int($1) % 1000)) with boxes linecolor rgb blue title 'Step', \
     '' using 0:4:(times($4)) with labels offset 0, 0.6 font ',10' textcolor rgb ink notitle
unset multiplot
unset xtics
set xtics nomirror out scale 0.5, 0 textcolor rgb ink autofreq
set format y '%g'

# Each frame at the doorway, with the phases of its best time stacked.
eval canvas(520)
set output 'bench-doorway.png'
set title '5,000 bodies crowd through a doorway'
set xrange [*:*]
set yrange [*:*]
stats 'doorway_frames.tsv' using 3 nooutput
set xrange [1:STATS_records]
set yrange [0:(STATS_max > 2 * STATS_median ? STATS_max : 2 * STATS_median) * 1.3]
unset offsets
set xlabel 'Frame'
set ylabel 'Milliseconds'
set key outside right center vertical
area = 'with filledcurves x1 linecolor rgb'
plot 'doorway_frames.tsv' using 1:2 with lines linewidth 1 linecolor rgb grey title 'One run, with noise', \
     '' using 1:3 @area amber title 'Sight rays', \
     '' using 1:($4 + $5 + $6) @area teal title 'Separation', \
     '' using 1:($4 + $5) @area blue title 'Step', \
     '' using 1:4 @area sky title 'Moves', \
     2 * STATS_median @dashed red title 'Twice the median'

# Memory.
eval canvas(460)
set output 'bench-memory.png'
set multiplot layout 1, 2
set logscale x
set yrange [0:*]
set offsets 0, 0, graph 0.25, 0
set key inside top right vertical
set title 'Memory for each body'
set xrange [60:1.7e5]
set xtics @counts
set xlabel 'Bodies'
set ylabel 'Bytes'
plot 'body_bytes.tsv' using 1:2 @dotted blue title columnheader(2), \
     '' using 1:3 @dotted teal title columnheader(3)
set title 'Memory for each cell'
set xrange [48:5500]
set xtics (64, 256, 1024, 4096)
set xlabel 'Side of the map'
plot 'cell_bytes.tsv' using 1:2 @dotted blue title columnheader(2), \
     '' using 1:3 @dotted teal title columnheader(3)
unset multiplot
