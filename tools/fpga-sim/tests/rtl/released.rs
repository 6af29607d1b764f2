//! Version 1.0 of the programs and of the register map, from the first release.

use secant_accel_fpga::registers::{CONFIG, PART, VERSION};
use secant_accel_fpga::{Bus, Coprocessor, Montgomery};
use secant_curve::CurveId;
use secant_fpga_sim::{Config, Driver, Simulator};

use crate::support::{is_coprocessor, sample, simulate};

const COPROCESSOR: &str = "\
    2004 2007 2011 2013 4100 2117 1000 4200 2117 b500 b611 4b00 6555 6666 2149 580c 1000 2149 1000 bb00 2166 b0cc \
    1000 c701 c800 b900 ca01 f222 bc97 bda8 777a 7998 9a79 8aaa 7979 7b0a 999b 8ccc 8ddd 78cd 8ccc 8ddd 7dd3 97cd \
    501b f222 bc97 b979 bda8 ba8a 7b0a 77cb 999b 780d 988c 7889 8e00 9ee1 7eed 7eea 988e 7bbd 2166 777c 788c 9b07 \
    788b 9881 9b01 daaa b007 b1b8 3000 9705 9816 8c00 9cc1 cd00 d777 bb07 b9c8 ba8d 2166 799c 8b99 9bb9 9bb7 9bb4 \
    9c0b 7cc9 9ccb 9cc1 cd00 daaa bbbd d555 bb0b bc1c d000 b05b b16c 3000 8ebb 7eeb 8cee 8ccc 7cce 8ccc 7ccb 4001 \
    217c 4002 217c 4004 217c 4008 217c 4010 217c 8ccc 8ccc 7cce 8ccc 3000 bdcc 8ddd 8ddd 8ddd 8ddd 8ddd 507d 7ccd \
    3000";

const MONTGOMERY: &str = "\
    2004 0000 0000 0000 ca01 4100 9aaa 9aaa 5006 cd01 7dda 700a 711a 744a 733a 9333 9333 b5dd c600 b700 b8dd 4100 \
    f222 bb75 bc86 7958 7a76 7557 7668 a89a 8888 999a 7a46 9aa5 799a 9999 8a66 7aa3 999a 7a08 a79a 79bc 9999 8bbb \
    8ccc 7a4c a5ba 8555 9bba 769b 9666 7a3c 799a a559 7aac 966a 5016 f222 bb75 b757 bc86 b868 794c 7a0b 999a 7a0c \
    96ab 7669 7668 aaab 8aaa 7aa7 a66a 9666 79c8 7a9c 7aa3 966a 7991 9999 9999 759b 799c cc00 ca01 acca acca bbdd \
    4100 8bbb 7ab9 eccc bbab 5059 755b 766b ca00 aaa1 d888 b005 b1a6 ca01 700a 711a 1000";

pub fn the_first_programs_run(config: Config) {
    let program =
        |text: &str| text.split(' ').map(|word| u16::from_str_radix(word, 16).unwrap()).collect::<Vec<_>>().leak();
    let (simulator, product) = (simulate(config), sample(config, 0));
    let mut driver: Box<Driver> = if is_coprocessor(config) {
        let mut driver = Coprocessor::new(simulator.clone()).unwrap();
        driver.load(program(COPROCESSOR)).unwrap();
        Box::new(driver)
    } else {
        let mut driver = Montgomery::new(simulator.clone()).unwrap();
        driver.load(program(MONTGOMERY)).unwrap();
        Box::new(driver)
    };
    assert_eq!(product.run(&simulator, &mut *driver), Ok(product.expected()));
    assert!(product.submit_sum(&product, &mut *driver).is_none());
}

/// A 64-bit unit that shows only what version 1.0 had.
struct FirstVersion(Simulator);

impl Bus for FirstVersion {
    fn read(&mut self, offset: u16) -> u32 {
        match offset {
            VERSION => 1 << 16,
            CONFIG => 0x10_01_40,
            _ => self.0.read(offset),
        }
    }

    fn write(&mut self, offset: u16, value: u32) {
        assert_ne!(offset, PART);
        self.0.write(offset, value);
    }
}

pub fn the_driver_works_the_first_hardware(config: Config) {
    let (simulator, product) = (simulate(config), sample(config, 0));
    let mut driver = config.driver(FirstVersion(simulator.clone())).unwrap();
    assert_eq!(product.run(&simulator, &mut *driver), Ok(product.expected()));
    assert!(driver.supports(CurveId::BrainpoolP512r1) && !driver.supports(CurveId::P521));
    assert!(product.submit_sum(&product, &mut *driver).is_none());
}
