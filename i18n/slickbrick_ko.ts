<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ko">
  <context>
    <name>SlickBrick</name>
    <message>
      <source>SlickBrick: find oil slicks and building changes</source>
      <translation>SlickBrick: 유막과 건물 변화 탐지</translation>
    </message>
    <message>
      <source>The area of interest {name} has no polygons. Check its selection and its filter.</source>
      <translation>관심 영역 {name}에 폴리곤이 없습니다. 선택 상태와 필터를 확인하세요.</translation>
    </message>
    <message>
      <source>The land layer {name} has no CRS. Set one in its properties.</source>
      <translation>육지 레이어 {name}에 좌표계가 없습니다. 레이어 속성에서 지정하세요.</translation>
    </message>
    <message>
      <source>This copy of SlickBrick has no shoreline, so QGIS's coarse world map masks the land. Expect errors within a few kilometres of the coast, or give a land layer.</source>
      <translation>이 SlickBrick에는 해안선 자료가 없어 QGIS의 개략적인 세계 지도로 육지를 제외합니다. 해안에서 수 킬로미터 이내에는 오차가 생길 수 있으니, 필요하면 육지 레이어를 지정하세요.</translation>
    </message>
    <message>
      <source>Assess accuracy</source>
      <translation>정확도 평가</translation>
    </message>
    <message>
      <source>Compares detections with reference polygons or a mask, by area and by object. The report has precision, recall, F1, IoU, false-positive rate, miss rate, overall accuracy, kappa and a precision-recall plot. The layer shows each hit, miss and false alarm.</source>
      <translation>탐지 결과를 기준 폴리곤 또는 마스크와 면적 및 객체 단위로 비교합니다. 보고서에는 정밀도, 재현율, F1, IoU, 오탐률, 누락률, 전체 정확도, 카파와 정밀도-재현율 그래프가 담깁니다. 레이어는 적중, 누락, 오탐을 하나씩 보여 줍니다.</translation>
    </message>
    <message>
      <source>Reference mask</source>
      <translation>기준 마스크</translation>
    </message>
    <message>
      <source>Detections</source>
      <translation>탐지 결과</translation>
    </message>
    <message>
      <source>All of them count, whatever their verdict. The layer’s filter applies.</source>
      <translation>판정과 관계없이 모두 포함됩니다. 레이어의 필터가 적용됩니다.</translation>
    </message>
    <message>
      <source>The true objects.</source>
      <translation>실제 객체입니다.</translation>
    </message>
    <message>
      <source>Reference polygons</source>
      <translation>기준 폴리곤</translation>
    </message>
    <message>
      <source>Instead of polygons: a raster that is 0 where there is nothing.</source>
      <translation>폴리곤 대신 사용: 아무것도 없는 곳이 0인 래스터입니다.</translation>
    </message>
    <message>
      <source>Area</source>
      <translation>영역</translation>
    </message>
    <message>
      <source>The ground on which the reference is complete.</source>
      <translation>기준 자료가 빠짐없이 갖춰진 영역입니다.</translation>
    </message>
    <message>
      <source>Hits, misses and false alarms</source>
      <translation>적중, 누락, 오탐</translation>
    </message>
    <message>
      <source>Give either reference polygons or a mask file.</source>
      <translation>기준 폴리곤과 마스크 파일 중 하나만 지정하세요.</translation>
    </message>
    <message>
      <source>Accuracy – {name}</source>
      <translation>정확도 – {name}</translation>
    </message>
    <message>
      <source>{found} against {truth}</source>
      <translation>{found}, 기준: {truth}</translation>
    </message>
    <message>
      <source>The coordinate systems of the inputs cannot be related ({cause}). Give each layer its true CRS.</source>
      <translation>입력 자료의 좌표계를 서로 변환할 수 없습니다({cause}). 각 레이어에 올바른 좌표계를 지정하세요.</translation>
    </message>
    <message>
      <source>SlickBrick needs the Python package {name}, which this QGIS lacks. Add it with the installer or package manager that QGIS came from.</source>
      <translation>SlickBrick에 필요한 파이썬 패키지 {name}이(가) 이 QGIS에 없습니다. QGIS를 설치할 때 쓴 설치 프로그램이나 패키지 관리자로 추가하세요.</translation>
    </message>
    <message>
      <source>Detect</source>
      <translation>탐지</translation>
    </message>
    <message>
      <source>Hand over</source>
      <translation>결과 전달</translation>
    </message>
    <message>
      <source>Train and assess</source>
      <translation>학습 및 평가</translation>
    </message>
    <message>
      <source>Set up</source>
      <translation>설정</translation>
    </message>
    <message>
      <source>Detect building changes</source>
      <translation>건물 변화 탐지</translation>
    </message>
    <message>
      <source>building,change,construction,demolition,aerial,satellite</source>
      <translation>건물,변화,신축,철거,항공,위성,building,change</translation>
    </message>
    <message>
      <source>Compares two optical images of one place, and outlines the buildings that are new, demolished or modified.
The images may differ in CRS, extent and resolution, and must be sharp enough to show buildings. XYZ, WMTS and WMS layers work when you give an area of interest.
Each model has its own terms of use, which the SlickBrick panel shows and the result’s metadata records.</source>
      <translation>같은 장소의 광학 영상 두 장을 비교하여 신축, 철거, 변경된 건물의 윤곽을 그립니다.
두 영상의 좌표계, 범위, 해상도는 달라도 되지만 건물이 보일 만큼 선명해야 합니다. 관심 영역을 지정하면 XYZ, WMTS, WMS 레이어도 쓸 수 있습니다.
모델마다 이용 조건이 있으며, SlickBrick 패널에 표시되고 결과의 메타데이터에 기록됩니다.</translation>
    </message>
    <message>
      <source>Before</source>
      <translation>이전</translation>
    </message>
    <message>
      <source>After</source>
      <translation>이후</translation>
    </message>
    <message>
      <source>The earlier colour image.</source>
      <translation>먼저 촬영한 컬러 영상입니다.</translation>
    </message>
    <message>
      <source>The later colour image. The result takes its CRS.</source>
      <translation>나중에 촬영한 컬러 영상입니다. 결과는 이 영상의 좌표계를 따릅니다.</translation>
    </message>
    <message>
      <source>Building changes</source>
      <translation>건물 변화</translation>
    </message>
    <message>
      <source>Attention</source>
      <translation>어텐션</translation>
    </message>
    <message>
      <source>Where the network looked for change, for a model that can tell.</source>
      <translation>신경망이 변화를 찾으며 주목한 위치입니다. 이를 제공하는 모델에서만 쓸 수 있습니다.</translation>
    </message>
    <message>
      <source>Area of interest</source>
      <translation>관심 영역</translation>
    </message>
    <message>
      <source>Search only inside these polygons. A web layer needs them.</source>
      <translation>이 폴리곤 안에서만 탐색합니다. 웹 레이어에는 반드시 필요합니다.</translation>
    </message>
    <message>
      <source>A layer that holds review verdicts is never replaced.</source>
      <translation>검토 판정이 들어 있는 레이어는 덮어쓰지 않습니다.</translation>
    </message>
    <message>
      <source>Area searched</source>
      <translation>탐색 영역</translation>
    </message>
    <message>
      <source>The ground that was really examined.</source>
      <translation>실제로 살펴본 영역입니다.</translation>
    </message>
    <message>
      <source>Number found</source>
      <translation>탐지 건수</translation>
    </message>
    <message>
      <source>Area searched (m²)</source>
      <translation>탐색 면적 (m²)</translation>
    </message>
    <message>
      <source>Summary</source>
      <translation>요약</translation>
    </message>
    <message>
      <source>Scores</source>
      <translation>점수 래스터</translation>
    </message>
    <message>
      <source>Each pixel’s score, from 0 to 1.</source>
      <translation>픽셀별 점수(0~1)입니다.</translation>
    </message>
    <message>
      <source>Zipped shapefiles</source>
      <translation>압축된 셰이프파일</translation>
    </message>
    <message>
      <source>Export slicks for drift models</source>
      <translation>표류 모델용 유막 내보내기</translation>
    </message>
    <message>
      <source>Writes the slicks that were not rejected as a zipped WGS 84 shapefile with DATE (MM/DD/YYYY) and TIME (HHMM, UTC), which GNOME’s NESDIS reader and OpenDrift take. The layer’s filter applies.</source>
      <translation>기각되지 않은 유막을 DATE(MM/DD/YYYY)와 TIME(HHMM, UTC) 필드가 있는 WGS 84 압축 셰이프파일로 저장합니다. GNOME의 NESDIS 리더와 OpenDrift가 읽는 형식입니다. 레이어의 필터가 적용됩니다.</translation>
    </message>
    <message>
      <source>Potential slicks</source>
      <translation>의심 유막</translation>
    </message>
    <message>
      <source>A result of “Detect oil slicks”.</source>
      <translation>“유막 탐지”의 결과입니다.</translation>
    </message>
    <message>
      <source>Only accepted slicks</source>
      <translation>승인한 유막만</translation>
    </message>
    <message>
      <source>Also leave out those that are still pending.</source>
      <translation>아직 검토하지 않은 유막도 제외합니다.</translation>
    </message>
    <message>
      <source>Acquisition time</source>
      <translation>촬영 시각</translation>
    </message>
    <message>
      <source>For slicks that have none: UTC, such as 2024-05-31T17:30.</source>
      <translation>촬영 시각이 없는 유막에 씁니다. 2024-05-31T17:30처럼 UTC로 입력하세요.</translation>
    </message>
    <message>
      <source>Drift model input</source>
      <translation>표류 모델 입력 자료</translation>
    </message>
    <message>
      <source>Number exported</source>
      <translation>내보낸 건수</translation>
    </message>
    <message>
      <source>{name} is not a SlickBrick result of the right kind. Choose one that a detection made.</source>
      <translation>{name}은(는) 알맞은 종류의 SlickBrick 결과가 아닙니다. 탐지로 만든 레이어를 선택하세요.</translation>
    </message>
    <message>
      <source>Length</source>
      <translation>길이</translation>
    </message>
    <message>
      <source>Width</source>
      <translation>폭</translation>
    </message>
    <message>
      <source>Bearing</source>
      <translation>방위</translation>
    </message>
    <message>
      <source>Damping</source>
      <translation>감쇠</translation>
    </message>
    <message>
      <source>To the coast</source>
      <translation>해안 거리</translation>
    </message>
    <message>
      <source>Build</source>
      <translation>빌드</translation>
    </message>
    <message>
      <source>Automatic takes DirectML on Windows, CUDA on Linux with an NVIDIA driver, and otherwise CPU.</source>
      <translation>자동으로 두면 Windows에서는 DirectML, NVIDIA 드라이버가 있는 Linux에서는 CUDA, 그 밖에는 CPU를 선택합니다.</translation>
    </message>
    <message>
      <source>Python wheels</source>
      <translation>파이썬 휠</translation>
    </message>
    <message>
      <source>Install ONNX Runtime</source>
      <translation>ONNX Runtime 설치</translation>
    </message>
    <message>
      <source>Installs ONNX Runtime, which runs the models, into your QGIS profile. It downloads from PyPI unless you give a wheel file. QGIS's own packages stay as they are.</source>
      <translation>모델을 실행하는 ONNX Runtime을 QGIS 프로필에 설치합니다. 휠 파일을 지정하지 않으면 PyPI에서 내려받습니다. QGIS 자체 패키지는 그대로 둡니다.</translation>
    </message>
    <message>
      <source>Wheel file</source>
      <translation>휠 파일</translation>
    </message>
    <message>
      <source>Install this file and download nothing.</source>
      <translation>아무것도 내려받지 않고 이 파일을 설치합니다.</translation>
    </message>
    <message>
      <source>Version</source>
      <translation>버전</translation>
    </message>
    <message>
      <source>QGIS must restart</source>
      <translation>QGIS 재시작 필요</translation>
    </message>
    <message>
      <source>Restart QGIS to use ONNX Runtime {version}.</source>
      <translation>ONNX Runtime {version}을(를) 쓰려면 QGIS를 다시 시작하세요.</translation>
    </message>
    <message>
      <source>Set up training</source>
      <translation>학습 환경 설치</translation>
    </message>
    <message>
      <source>Downloads PyTorch and the other packages that training needs from PyPI into your QGIS profile: about 6 GB on Linux, where it includes CUDA. QGIS itself never loads them.
On Windows this PyTorch uses the CPU only. For a GPU there, name a Python of your own in the training’s advanced parameters.</source>
      <translation>PyTorch와 학습에 필요한 패키지를 PyPI에서 QGIS 프로필로 내려받습니다. CUDA가 포함되는 Linux에서는 약 6 GB입니다. QGIS 자체는 이를 불러오지 않습니다.
Windows에서 이 PyTorch는 CPU만 사용합니다. GPU를 쓰려면 학습의 고급 매개변수에 직접 준비한 Python을 지정하세요.</translation>
    </message>
    <message>
      <source>{name} has no CRS, so a drift model cannot place it. Use a georeferenced scene.</source>
      <translation>{name}에 좌표계가 없어 표류 모델이 위치를 알 수 없습니다. 지리 참조된 영상을 사용하세요.</translation>
    </message>
    <message>
      <source>{name} has no slicks to export. Check its verdicts and its filter.</source>
      <translation>{name}에 내보낼 유막이 없습니다. 판정과 필터를 확인하세요.</translation>
    </message>
    <message>
      <source>These slicks have different times, and GNOME releases them all at the first one’s. Filter the layer to one scene for it.</source>
      <translation>유막들의 촬영 시각이 서로 다른데, GNOME은 모두 첫 유막의 시각에 방출합니다. GNOME에 쓰려면 레이어를 영상 하나로 필터링하세요.</translation>
    </message>
    <message>
      <source>{name} has slicks with no acquisition time, which a drift model needs. Give one as ACQUIRED.</source>
      <translation>{name}에 촬영 시각이 없는 유막이 있습니다. 표류 모델에 필요하니 ACQUIRED에 시각을 입력하세요.</translation>
    </message>
    <message>
      <source>{value} is not a time. Write it like 2024-05-31T17:30.</source>
      <translation>{value}은(는) 시각이 아닙니다. 2024-05-31T17:30처럼 입력하세요.</translation>
    </message>
    <message>
      <source>Detect oil slicks</source>
      <translation>유막 탐지</translation>
    </message>
    <message>
      <source>oil,slick,spill,SAR,radar,Sentinel-1,pollution</source>
      <translation>기름,유막,유출,레이더,오염,SAR,Sentinel-1,oil,slick</translation>
    </message>
    <message>
      <source>Finds potential oil slicks in a SAR scene, and gives each a score, its size, its bearing, how much it damps the sea and its distance from the coast.
The scene may be amplitude, power or decibels, in any CRS or with control points, or a Sentinel-1 GRD product as a zip, a folder or its manifest.safe. Land is left out.
SAR alone cannot prove oil: calm water and natural films look alike. Review the result in the SlickBrick panel.</source>
      <translation>SAR 영상에서 의심 유막을 찾아 각각의 점수, 크기, 방위, 해면 감쇠, 해안까지의 거리를 구합니다.
영상은 진폭, 전력, 데시벨 어느 것이든 되고, 좌표계가 무엇이든 지상 기준점만 있든 상관없습니다. Sentinel-1 GRD 제품은 zip, 폴더, manifest.safe로 지정할 수 있습니다. 육지는 제외합니다.
SAR만으로는 기름임을 입증할 수 없습니다. 잔잔한 바다와 자연 유막도 비슷하게 보이므로 SlickBrick 패널에서 결과를 검토하세요.</translation>
    </message>
    <message>
      <source>Scene</source>
      <translation>영상</translation>
    </message>
    <message>
      <source>A SAR scene of the sea, best in VV polarisation.</source>
      <translation>바다를 촬영한 SAR 영상입니다. VV 편파가 가장 좋습니다.</translation>
    </message>
    <message>
      <source>Land</source>
      <translation>육지</translation>
    </message>
    <message>
      <source>Polygons of land, to use instead of the built-in shoreline.</source>
      <translation>내장 해안선 대신 사용할 육지 폴리곤입니다.</translation>
    </message>
    <message>
      <source>Detect oil slicks in many scenes</source>
      <translation>여러 영상에서 유막 탐지</translation>
    </message>
    <message>
      <source>Searches each scene as “Detect oil slicks” does, and puts every potential slick in one WGS 84 layer, best score first, with its scene and time. If a scene cannot be read, the run stops and names it, so that it never passes as clean sea.</source>
      <translation>각 영상을 “유막 탐지”와 같은 방식으로 탐색하여, 모든 의심 유막을 영상 이름, 시각과 함께 점수가 높은 순서로 WGS 84 레이어 하나에 담습니다. 읽을 수 없는 영상이 있으면 깨끗한 바다로 오인하지 않도록 실행을 멈추고 그 영상을 알려 줍니다.</translation>
    </message>
    <message>
      <source>Scenes</source>
      <translation>영상 목록</translation>
    </message>
    <message>
      <source>Georeferenced SAR scenes of the sea.</source>
      <translation>바다를 촬영한, 지리 참조된 SAR 영상들입니다.</translation>
    </message>
    <message>
      <source>Searching {name}.</source>
      <translation>{name} 탐색 중입니다.</translation>
    </message>
    <message>
      <source>{name} is being edited in {path}. Stop editing, or choose another file.</source>
      <translation>{path}의 {name} 레이어를 편집하고 있습니다. 편집을 끝내거나 다른 파일을 선택하세요.</translation>
    </message>
    <message>
      <source>The table {name} holds review verdicts. Choose another table.</source>
      <translation>{name} 테이블에 검토 판정이 들어 있습니다. 다른 테이블을 선택하세요.</translation>
    </message>
    <message>
      <source>Sentinel-1 products</source>
      <translation>Sentinel-1 제품</translation>
    </message>
    <message>
      <source>SlickBrick models</source>
      <translation>SlickBrick 모델</translation>
    </message>
    <message>
      <source>Report</source>
      <translation>보고서</translation>
    </message>
    <message>
      <source>{option} must be a number, not {value}.</source>
      <translation>{option}에는 숫자가 필요합니다. 입력한 값: {value}</translation>
    </message>
    <message>
      <source>Building changes – {name}</source>
      <translation>건물 변화 – {name}</translation>
    </message>
    <message>
      <source>{count} scenes</source>
      <translation>영상 {count}장</translation>
    </message>
    <message>
      <source>Potential slicks – {name}</source>
      <translation>의심 유막 – {name}</translation>
    </message>
    <message>
      <source>{count:,} pixels</source>
      <translation>{count:,}픽셀</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>모델</translation>
    </message>
    <message>
      <source>Terms of use</source>
      <translation>이용 조건</translation>
    </message>
    <message>
      <source>not stated</source>
      <translation>명시되지 않음</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>설정</translation>
    </message>
    <message>
      <source>Processed</source>
      <translation>처리</translation>
    </message>
    <message>
      <source>yes</source>
      <translation>예</translation>
    </message>
    <message>
      <source>no</source>
      <translation>아니요</translation>
    </message>
    <message>
      <source>{name} is a web layer, so it needs an area of interest. Choose one.</source>
      <translation>{name}은(는) 웹 레이어이므로 관심 영역이 필요합니다. 영역을 지정하세요.</translation>
    </message>
    <message>
      <source>{name} is unavailable. Check its source.</source>
      <translation>{name}을(를) 사용할 수 없습니다. 원본을 확인하세요.</translation>
    </message>
    <message>
      <source>Cannot open {path} as an image. Check that the file is whole and holds rasters.</source>
      <translation>{path}을(를) 영상으로 열 수 없습니다. 파일이 온전한지, 래스터가 들어 있는지 확인하세요.</translation>
    </message>
    <message>
      <source>Create PDF report</source>
      <translation>PDF 보고서 만들기</translation>
    </message>
    <message>
      <source>Lays out an overview map, the totals, the area searched, the model and its settings, then a picture and the measurements of each detection that was not rejected. The layer’s filter applies. A result with nothing in it makes a valid report.</source>
      <translation>개요 지도, 합계, 탐색 영역, 모델과 설정을 싣고, 이어서 기각되지 않은 탐지마다 그림과 측정값을 싣습니다. 레이어의 필터가 적용됩니다. 탐지가 없는 결과로도 보고서를 만들 수 있습니다.</translation>
    </message>
    <message>
      <source>Potential slicks or building changes.</source>
      <translation>의심 유막 또는 건물 변화 레이어입니다.</translation>
    </message>
    <message>
      <source>Title</source>
      <translation>제목</translation>
    </message>
    <message>
      <source>Empty takes the kind of result.</source>
      <translation>비워 두면 결과의 종류를 제목으로 씁니다.</translation>
    </message>
    <message>
      <source>Scene or later image</source>
      <translation>SAR 영상 또는 이후 영상</translation>
    </message>
    <message>
      <source>Earlier image</source>
      <translation>이전 영상</translation>
    </message>
    <message>
      <source>Empty takes the image that was searched.</source>
      <translation>비워 두면 탐색했던 영상을 씁니다.</translation>
    </message>
    <message>
      <source>Number reported</source>
      <translation>보고 건수</translation>
    </message>
    <message>
      <source>Some imagery was not found, so the report shows outlines without it.</source>
      <translation>일부 영상을 찾지 못해 보고서에 영상 없이 윤곽만 표시합니다.</translation>
    </message>
    <message>
      <source>Potential oil slicks</source>
      <translation>의심 유막 탐지 결과</translation>
    </message>
    <message>
      <source>{name} has more than {limit:,} detections to report. Raise the minimum score, or filter the layer.</source>
      <translation>{name}에서 보고할 탐지가 {limit:,}건을 넘습니다. 최소 점수를 높이거나 레이어를 필터링하세요.</translation>
    </message>
    <message>
      <source>This layer does not record how it was made.</source>
      <translation>이 레이어에는 생성 이력이 기록되어 있지 않습니다.</translation>
    </message>
    <message>
      <source>Acquired</source>
      <translation>촬영</translation>
    </message>
    <message>
      <source>Layer filter</source>
      <translation>레이어 필터</translation>
    </message>
    <message>
      <source>Reported</source>
      <translation>보고</translation>
    </message>
    <message>
      <source>A model found these changes. Those marked pending have not been reviewed.</source>
      <translation>모델이 찾은 변화입니다. 미검토로 표시된 항목은 아직 사람이 확인하지 않았습니다.</translation>
    </message>
    <message>
      <source>SAR alone cannot prove oil: calm water and natural films can look the same.</source>
      <translation>SAR만으로는 기름임을 입증할 수 없습니다. 잔잔한 바다와 자연 유막도 똑같이 보일 수 있습니다.</translation>
    </message>
    <message>
      <source>Nothing to report: every detection was rejected or filtered out.</source>
      <translation>보고할 항목이 없습니다. 모든 탐지가 기각되었거나 필터로 제외되었습니다.</translation>
    </message>
    <message>
      <source>Nothing found in the area searched.</source>
      <translation>탐색 영역에서 아무것도 발견되지 않았습니다.</translation>
    </message>
    <message>
      <source>{count:,} reported, best score first.</source>
      <translation>{count:,}건 보고, 점수가 높은 순서입니다.</translation>
    </message>
    <message>
      <source>{count:,} reported: {kinds}</source>
      <translation>{count:,}건 보고: {kinds}</translation>
    </message>
    <message>
      <source>Area reported</source>
      <translation>보고 면적</translation>
    </message>
    <message>
      <source>Potential slick</source>
      <translation>의심 유막</translation>
    </message>
    <message>
      <source>Verdict</source>
      <translation>판정</translation>
    </message>
    <message>
      <source>Score</source>
      <translation>점수</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>면적</translation>
    </message>
    <message>
      <source>Position</source>
      <translation>위치</translation>
    </message>
    <message>
      <source>Note</source>
      <translation>메모</translation>
    </message>
    <message>
      <source>may go on past the edge</source>
      <translation>경계 밖으로 이어질 수 있음</translation>
    </message>
    <message>
      <source>Cannot find the Python program of this QGIS in {folder}. Install onnxruntime with the tool that QGIS came from.</source>
      <translation>{folder}에서 이 QGIS의 파이썬 실행 파일을 찾을 수 없습니다. QGIS를 설치할 때 쓴 도구로 onnxruntime을 설치하세요.</translation>
    </message>
    <message>
      <source>Cannot download ONNX Runtime ({cause}). Check the connection and QGIS's proxy settings, or fetch the wheel on another computer and install from that file.</source>
      <translation>ONNX Runtime을 내려받을 수 없습니다({cause}). 네트워크 연결과 QGIS의 프록시 설정을 확인하거나, 다른 컴퓨터에서 휠을 받아 그 파일로 설치하세요.</translation>
    </message>
    <message>
      <source>{path} is not a whole ONNX Runtime wheel. Choose a file named onnxruntime….whl.</source>
      <translation>{path}은(는) 온전한 ONNX Runtime 휠이 아닙니다. 이름이 onnxruntime….whl인 파일을 선택하세요.</translation>
    </message>
    <message>
      <source>Checking that it loads.</source>
      <translation>제대로 불러와지는지 확인 중입니다.</translation>
    </message>
    <message>
      <source>This build of ONNX Runtime does not load here ({cause}), so nothing was changed. Try the CPU build, or a wheel made for Python {python} on this system.</source>
      <translation>이 ONNX Runtime 빌드는 여기에서 불러올 수 없어({cause}) 아무것도 바꾸지 않았습니다. CPU 빌드나 이 시스템의 파이썬 {python}용 휠을 사용해 보세요.</translation>
    </message>
    <message>
      <source>Cannot install into {folder}: {cause}. Make that folder writable and free some space, or use another QGIS profile.</source>
      <translation>{folder}에 설치할 수 없습니다: {cause}. 폴더의 쓰기 권한과 여유 공간을 확보하거나 다른 QGIS 프로필을 사용하세요.</translation>
    </message>
    <message>
      <source>Downloading {package}.</source>
      <translation>{package} 내려받는 중입니다.</translation>
    </message>
    <message>
      <source>SlickBrick needs ONNX Runtime. Install it from the SlickBrick panel, or with the algorithm slickbrick:installruntime.</source>
      <translation>SlickBrick에는 ONNX Runtime이 필요합니다. SlickBrick 패널이나 slickbrick:installruntime 알고리즘으로 설치하세요.</translation>
    </message>
    <message>
      <source>Cannot set up training ({cause}). Check the connection and QGIS's proxy settings, or name a Python that has torch in the training’s advanced parameters.</source>
      <translation>학습 환경을 설치할 수 없습니다({cause}). 연결과 QGIS의 프록시 설정을 확인하거나, 학습의 고급 매개변수에 torch가 있는 Python을 지정하세요.</translation>
    </message>
    <message>
      <source>Automatic</source>
      <translation>자동</translation>
    </message>
    <message>
      <source>Amplitude</source>
      <translation>진폭</translation>
    </message>
    <message>
      <source>Power</source>
      <translation>전력</translation>
    </message>
    <message>
      <source>Decibels</source>
      <translation>데시벨</translation>
    </message>
    <message>
      <source>A model</source>
      <translation>기존 모델</translation>
    </message>
    <message>
      <source>A general encoder</source>
      <translation>범용 인코더</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>경량</translation>
    </message>
    <message>
      <source>Full</source>
      <translation>전체</translation>
    </message>
    <message>
      <source>Hit</source>
      <translation>적중</translation>
    </message>
    <message>
      <source>Miss</source>
      <translation>누락</translation>
    </message>
    <message>
      <source>False alarm</source>
      <translation>오탐</translation>
    </message>
    <message>
      <source>Pending</source>
      <translation>미검토</translation>
    </message>
    <message>
      <source>Accepted</source>
      <translation>승인</translation>
    </message>
    <message>
      <source>Rejected</source>
      <translation>기각</translation>
    </message>
    <message>
      <source>New</source>
      <translation>신축</translation>
    </message>
    <message>
      <source>Demolished</source>
      <translation>철거</translation>
    </message>
    <message>
      <source>Modified</source>
      <translation>변경</translation>
    </message>
    <message>
      <source>Python</source>
      <translation>Python</translation>
    </message>
    <message>
      <source>A Python program that has torch. Empty takes what “Set up training” installed.</source>
      <translation>torch가 설치된 Python 프로그램입니다. 비워 두면 “학습 환경 설치”로 설치한 것을 사용합니다.</translation>
    </message>
    <message>
      <source>Model file; if skipped, it is kept in your profile</source>
      <translation>모델 파일(건너뛰면 프로필에 보관)</translation>
    </message>
    <message>
      <source>Either way, the panel then offers the model.</source>
      <translation>어느 쪽이든 패널에서 모델을 선택할 수 있습니다.</translation>
    </message>
    <message>
      <source>Validation F1</source>
      <translation>검증 F1</translation>
    </message>
    <message>
      <source>The parent’s F1</source>
      <translation>부모 모델의 F1</translation>
    </message>
    <message>
      <source>A reviewed result works as labels: accepted features are learnt, rejected ones are learnt as mistakes, and pending ones are ignored.
A fifth of the ground is kept aside to choose the threshold, and to score the new model beside its parent. The model then appears in the SlickBrick panel.
Run “Set up training” once first. If a training is cancelled or killed, the same parameters resume it.</source>
      <translation>검토한 결과를 레이블로 쓸 수 있습니다. 승인한 피처는 정답으로, 기각한 피처는 오답으로 학습하고 미검토 피처는 무시합니다.
영역의 5분의 1은 임계값을 정하고 새 모델을 부모 모델과 비교하는 데 남겨 둡니다. 그런 다음 모델이 SlickBrick 패널에 나타납니다.
먼저 “학습 환경 설치”를 한 번 실행하세요. 학습이 취소되거나 중단되면 같은 매개변수로 이어서 할 수 있습니다.</translation>
    </message>
    <message>
      <source>Train oil model</source>
      <translation>유막 모델 학습</translation>
    </message>
    <message>
      <source>My sea</source>
      <translation>내 해역</translation>
    </message>
    <message>
      <source>Teaches a model your own sea. With polygons of slicks it trains SlickNet. With only an area of clean sea it trains Res6-Deep11, which needs no labels.</source>
      <translation>모델에 내 해역을 학습시킵니다. 유막 폴리곤이 있으면 SlickNet을, 깨끗한 바다 영역만 있으면 레이블이 필요 없는 Res6-Deep11을 학습합니다.</translation>
    </message>
    <message>
      <source>SAR scenes of the sea.</source>
      <translation>바다의 SAR 영상입니다.</translation>
    </message>
    <message>
      <source>Slicks, or a reviewed result</source>
      <translation>유막 또는 검토한 결과</translation>
    </message>
    <message>
      <source>Where scenes overlap, a field named scene says whose each polygon is.</source>
      <translation>영상이 겹치는 곳에서는 scene 필드가 각 폴리곤이 속한 영상을 알려 줍니다.</translation>
    </message>
    <message>
      <source>Labelled area, or clean sea</source>
      <translation>레이블 영역 또는 깨끗한 바다</translation>
    </message>
    <message>
      <source>Water in which every slick is outlined. Empty takes the whole scenes.</source>
      <translation>모든 유막의 윤곽이 그려진 수역입니다. 비워 두면 영상 전체를 사용합니다.</translation>
    </message>
    <message>
      <source>Train change model</source>
      <translation>변화 모델 학습</translation>
    </message>
    <message>
      <source>My city</source>
      <translation>내 도시</translation>
    </message>
    <message>
      <source>Teaches a model your own city, from a pair of images and its changed buildings.</source>
      <translation>영상 한 쌍과 변화한 건물로 모델에 내 도시를 학습시킵니다.</translation>
    </message>
    <message>
      <source>The later colour image.</source>
      <translation>나중에 촬영한 컬러 영상입니다.</translation>
    </message>
    <message>
      <source>Changes, or a reviewed result</source>
      <translation>변화 또는 검토한 결과</translation>
    </message>
    <message>
      <source>A field named change may say new, demolished or modified.</source>
      <translation>change 필드에 new, demolished, modified를 적을 수 있습니다.</translation>
    </message>
    <message>
      <source>Labelled area</source>
      <translation>레이블 영역</translation>
    </message>
    <message>
      <source>Ground on which every change is outlined. Empty takes that between them.</source>
      <translation>모든 변화의 윤곽이 그려진 영역입니다. 비워 두면 폴리곤 사이의 영역을 사용합니다.</translation>
    </message>
    <message>
      <source>{name} is neither a file nor an XYZ, WMTS or WMS layer. Export it as a GeoTIFF and use that.</source>
      <translation>{name}은(는) 파일도 XYZ, WMTS, WMS 레이어도 아닙니다. GeoTIFF로 내보낸 뒤 그 파일을 사용하세요.</translation>
    </message>
    <message>
      <source>Fetching {name} for the area of interest.</source>
      <translation>관심 영역의 {name} 영상을 가져오는 중입니다.</translation>
    </message>
    <message>
      <source>{name} gave no imagery for this area. Check that it draws there on the map.</source>
      <translation>{name}에서 이 영역의 영상을 받지 못했습니다. 지도의 해당 위치에 영상이 표시되는지 확인하세요.</translation>
    </message>
    <message>
      <source>Some tiles of {name} did not arrive, and their ground was not searched.</source>
      <translation>{name}의 일부 타일을 받지 못해 그 부분은 탐색하지 않았습니다.</translation>
    </message>
    <message>
      <source>The area of interest lies outside {name}. Choose an area that it covers.</source>
      <translation>관심 영역이 {name} 밖에 있습니다. 레이어가 덮는 영역을 선택하세요.</translation>
    </message>
    <message>
      <source>This area spans {count:,} tiles of {name}, and the limit is {limit:,}. Choose a smaller area.</source>
      <translation>이 영역은 {name}의 타일 {count:,}개에 걸쳐 있어 한도인 {limit:,}개를 넘습니다. 더 작은 영역을 선택하세요.</translation>
    </message>
    <message>
      <source>Default</source>
      <translation>기본값</translation>
    </message>
    <message>
      <source>From the scene</source>
      <translation>영상에서 읽기</translation>
    </message>
    <message>
      <source>Restore defaults</source>
      <translation>기본값 복원</translation>
    </message>
    <message>
      <source>Advanced ({count} changed)</source>
      <translation>고급 설정 ({count}개 변경됨)</translation>
    </message>
    <message>
      <source>Advanced</source>
      <translation>고급 설정</translation>
    </message>
    <message>
      <source>Whole layer</source>
      <translation>레이어 전체</translation>
    </message>
    <message>
      <source>Map view</source>
      <translation>현재 지도 범위</translation>
    </message>
    <message>
      <source>Drawn rectangle</source>
      <translation>직접 그린 사각형</translation>
    </message>
    <message>
      <source>Selected polygons</source>
      <translation>선택한 폴리곤</translation>
    </message>
    <message>
      <source>Draw again</source>
      <translation>다시 그리기</translation>
    </message>
    <message>
      <source>Drag a rectangle on the map.</source>
      <translation>지도에서 끌어 사각형을 그리세요.</translation>
    </message>
    <message>
      <source>Select one or more polygons on the map, then press Run.</source>
      <translation>지도에서 폴리곤을 하나 이상 선택한 뒤 실행을 누르세요.</translation>
    </message>
    <message>
      <source>Drag a rectangle on the map, then press Run.</source>
      <translation>지도에서 끌어 사각형을 그린 뒤 실행을 누르세요.</translation>
    </message>
    <message>
      <source>Also save the score raster</source>
      <translation>점수 래스터도 저장</translation>
    </message>
    <message>
      <source>Each pixel’s score, from 0 to 1, as a GeoTIFF beside the result.</source>
      <translation>픽셀별 점수(0~1)를 결과 옆에 GeoTIFF로 저장합니다.</translation>
    </message>
    <message>
      <source>A new GeoPackage</source>
      <translation>새 GeoPackage</translation>
    </message>
    <message>
      <source>Run</source>
      <translation>실행</translation>
    </message>
    <message>
      <source>Save to</source>
      <translation>저장 위치</translation>
    </message>
    <message>
      <source>Choose the imagery to search, then press Run.</source>
      <translation>탐색할 영상을 선택한 뒤 실행을 누르세요.</translation>
    </message>
    <message>
      <source>Saved as {file}.</source>
      <translation>저장됨: {file}</translation>
    </message>
    <message>
      <source>Review</source>
      <translation>검토</translation>
    </message>
    <message>
      <source>Go to the report</source>
      <translation>보고서로 이동</translation>
    </message>
    <message>
      <source>Find potential oil slicks in a SAR scene.</source>
      <translation>SAR 영상에서 의심 유막을 찾습니다.</translation>
    </message>
    <message>
      <source>Built-in shoreline</source>
      <translation>내장 해안선</translation>
    </message>
    <message>
      <source>Find new, demolished and modified buildings in two images of one place.</source>
      <translation>같은 장소의 영상 두 장에서 신축, 철거, 변경된 건물을 찾습니다.</translation>
    </message>
    <message>
      <source>Copy diagnostics</source>
      <translation>진단 정보 복사</translation>
    </message>
    <message>
      <source>Oil slicks</source>
      <translation>유막</translation>
    </message>
    <message>
      <source>Diagnostics copied.</source>
      <translation>진단 정보를 복사했습니다.</translation>
    </message>
    <message>
      <source>The examples are in the Processing toolbox, under Models.</source>
      <translation>예제는 공간 처리 툴박스의 모델 항목에 있습니다.</translation>
    </message>
    <message>
      <source>Set up ONNX Runtime…</source>
      <translation>ONNX Runtime 설정…</translation>
    </message>
    <message>
      <source>Add the example models to the toolbox</source>
      <translation>툴박스에 예제 모델 추가</translation>
    </message>
    <message>
      <source>Train, assess and set up</source>
      <translation>학습, 평가 및 설정</translation>
    </message>
    <message>
      <source>ONNX Runtime is installed but does not work: {cause}</source>
      <translation>ONNX Runtime이 설치되어 있지만 작동하지 않습니다: {cause}</translation>
    </message>
    <message>
      <source>Repair…</source>
      <translation>복구…</translation>
    </message>
    <message>
      <source>One step before the first run: install ONNX Runtime, which runs the models.</source>
      <translation>처음 실행하기 전에 모델을 실행하는 ONNX Runtime을 설치하세요.</translation>
    </message>
    <message>
      <source>Install…</source>
      <translation>설치…</translation>
    </message>
    <message>
      <source>Choose a layer or a file</source>
      <translation>레이어나 파일 선택</translation>
    </message>
    <message>
      <source>Open a file</source>
      <translation>파일 열기</translation>
    </message>
    <message>
      <source>SlickBrick met an unexpected error: {cause}
Copy the diagnostics to report it.</source>
      <translation>SlickBrick에서 예기치 않은 오류가 발생했습니다: {cause}
진단 정보를 복사해 알려 주세요.</translation>
    </message>
    <message>
      <source>Limits</source>
      <translation>한계</translation>
    </message>
    <message>
      <source>Defaults</source>
      <translation>기본값</translation>
    </message>
    <message>
      <source>Works at {pixel:g} m a pixel. Score threshold {threshold:.2f}.</source>
      <translation>픽셀당 {pixel:g} m에서 작동합니다. 점수 임계값은 {threshold:.2f}입니다.</translation>
    </message>
    <message>
      <source>Measured scores</source>
      <translation>측정 성능</translation>
    </message>
    <message>
      <source>Parent model</source>
      <translation>부모 모델</translation>
    </message>
    <message>
      <source>Learnt from</source>
      <translation>학습 자료</translation>
    </message>
    <message>
      <source>Training</source>
      <translation>학습</translation>
    </message>
    <message>
      <source>Show the model’s card</source>
      <translation>모델 카드 보기</translation>
    </message>
    <message>
      <source>Use your own model file</source>
      <translation>내 모델 파일 사용</translation>
    </message>
    <message>
      <source>Terms of use – {terms}</source>
      <translation>이용 조건 – {terms}</translation>
    </message>
    <message>
      <source>Model card</source>
      <translation>모델 카드</translation>
    </message>
    <message>
      <source>Flip</source>
      <translation>전환</translation>
    </message>
    <message>
      <source>Flip between before and after (F)</source>
      <translation>이전 영상과 이후 영상 전환 (F)</translation>
    </message>
    <message>
      <source>Swipe between before and after</source>
      <translation>밀어서 이전 영상과 이후 영상 비교</translation>
    </message>
    <message>
      <source>PDF report…</source>
      <translation>PDF 보고서…</translation>
    </message>
    <message>
      <source>Drift export…</source>
      <translation>표류 모델용…</translation>
    </message>
    <message>
      <source>A zipped shapefile for GNOME and OpenDrift</source>
      <translation>GNOME과 OpenDrift용 압축 셰이프파일</translation>
    </message>
    <message>
      <source>Save the report</source>
      <translation>보고서 저장</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>열기</translation>
    </message>
    <message>
      <source>When was the scene taken? Give UTC, such as 2024-05-31T17:30.</source>
      <translation>영상을 언제 촬영했나요? 2024-05-31T17:30처럼 UTC로 입력하세요.</translation>
    </message>
    <message>
      <source>Save for drift models</source>
      <translation>표류 모델용으로 저장</translation>
    </message>
    <message>
      <source>Open the folder</source>
      <translation>폴더 열기</translation>
    </message>
    <message>
      <source>Working…</source>
      <translation>처리 중…</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>취소</translation>
    </message>
    <message>
      <source>Previous (↑)</source>
      <translation>이전 항목 (↑)</translation>
    </message>
    <message>
      <source>Next (↓)</source>
      <translation>다음 항목 (↓)</translation>
    </message>
    <message>
      <source>Accept</source>
      <translation>승인</translation>
    </message>
    <message>
      <source>Reject</source>
      <translation>기각</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>실행 취소</translation>
    </message>
    <message>
      <source>A accept</source>
      <translation>A 승인</translation>
    </message>
    <message>
      <source>R reject</source>
      <translation>R 기각</translation>
    </message>
    <message>
      <source>P pending</source>
      <translation>P 미검토</translation>
    </message>
    <message>
      <source>N note</source>
      <translation>N 메모</translation>
    </message>
    <message>
      <source>F flip</source>
      <translation>F 전환</translation>
    </message>
    <message>
      <source>Change</source>
      <translation>변화</translation>
    </message>
    <message>
      <source>Cannot save to {name}: it is read-only, or another program has it locked. Free it, or export a copy and review that.</source>
      <translation>{name}에 저장할 수 없습니다. 읽기 전용이거나 다른 프로그램이 잠그고 있습니다. 잠금을 풀거나 사본을 내보내 검토하세요.</translation>
    </message>
    <message>
      <source>Hides lower scores from the list, the map and the hand-over</source>
      <translation>점수가 더 낮은 탐지를 목록, 지도, 전달 자료에서 숨깁니다</translation>
    </message>
    <message>
      <source>Score from</source>
      <translation>최소 점수</translation>
    </message>
    <message>
      <source>Layer</source>
      <translation>레이어</translation>
    </message>
    <message>
      <source>{count:,} pending</source>
      <translation>미검토 {count:,}</translation>
    </message>
    <message>
      <source>{count:,} accepted</source>
      <translation>승인 {count:,}</translation>
    </message>
    <message>
      <source>{count:,} rejected</source>
      <translation>기각 {count:,}</translation>
    </message>
    <message>
      <source>{count:,} hidden</source>
      <translation>숨김 {count:,}</translation>
    </message>
    <message>
      <source>Nothing to review yet. Run a detection, or add a saved result to the map.</source>
      <translation>아직 검토할 결과가 없습니다. 탐지를 실행하거나 저장된 결과를 지도에 추가하세요.</translation>
    </message>
    <message>
      <source>The layer’s filter hides every detection.</source>
      <translation>레이어의 필터가 모든 탐지를 숨기고 있습니다.</translation>
    </message>
    <message>
      <source>Nothing was found. A report can still record what was searched.</source>
      <translation>아무것도 발견되지 않았습니다. 탐색한 내용은 보고서로 남길 수 있습니다.</translation>
    </message>
    <message>
      <source>The layer is being edited, so verdicts are saved with your other edits.</source>
      <translation>레이어를 편집하는 중이므로 판정은 다른 편집 내용과 함께 저장됩니다.</translation>
    </message>
    <message>
      <source>This layer is temporary. Save it to a file, or your verdicts go with it.</source>
      <translation>임시 레이어입니다. 파일로 저장하지 않으면 판정도 함께 사라집니다.</translation>
    </message>
    <message>
      <source>About {seconds} s left</source>
      <translation>약 {seconds}초 남음</translation>
    </message>
    <message>
      <source>About {hours} h {minutes} min left</source>
      <translation>약 {hours}시간 {minutes}분 남음</translation>
    </message>
    <message>
      <source>About {minutes} min left</source>
      <translation>약 {minutes}분 남음</translation>
    </message>
    <message>
      <source>Cancelling…</source>
      <translation>취소하는 중…</translation>
    </message>
    <message>
      <source>Cancelled. Nothing was changed.</source>
      <translation>취소했습니다. 바뀐 것은 없습니다.</translation>
    </message>
    <message>
      <source>Checking the device…</source>
      <translation>장치 확인 중…</translation>
    </message>
    <message>
      <source>{device} · ONNX Runtime {version}</source>
      <translation>{device} · ONNX Runtime {version}</translation>
    </message>
    <message>
      <source>ONNX Runtime does not work</source>
      <translation>ONNX Runtime이 작동하지 않음</translation>
    </message>
    <message>
      <source>No ONNX Runtime</source>
      <translation>ONNX Runtime 없음</translation>
    </message>
    <message>
      <source>Set up SlickBrick</source>
      <translation>SlickBrick 설정</translation>
    </message>
    <message>
      <source>CPU: works everywhere (about 20 MB)</source>
      <translation>CPU: 모든 컴퓨터 (약 20 MB)</translation>
    </message>
    <message>
      <source>CUDA: NVIDIA graphics cards (about 2 GB)</source>
      <translation>CUDA: NVIDIA 그래픽 카드 (약 2 GB)</translation>
    </message>
    <message>
      <source>DirectML: any recent graphics card (about 25 MB)</source>
      <translation>DirectML: 최근의 모든 그래픽 카드 (약 25 MB)</translation>
    </message>
    <message>
      <source>{build}, recommended</source>
      <translation>{build}, 권장</translation>
    </message>
    <message>
      <source>From a wheel file, for a computer that is offline</source>
      <translation>휠 파일로 설치 (오프라인 컴퓨터용)</translation>
    </message>
    <message>
      <source>Install</source>
      <translation>설치</translation>
    </message>
    <message>
      <source>SlickBrick runs its models with ONNX Runtime. This downloads it from PyPI into your QGIS profile, and leaves QGIS’s own packages as they are. You can keep working meanwhile.</source>
      <translation>SlickBrick은 ONNX Runtime으로 모델을 실행합니다. PyPI에서 내려받아 QGIS 프로필에 설치하며, QGIS 자체 패키지는 그대로 둡니다. 설치하는 동안에도 작업을 계속할 수 있습니다.</translation>
    </message>
    <message>
      <source>Now: {status}</source>
      <translation>현재 상태: {status}</translation>
    </message>
    <message>
      <source>Ready. Models run on {device}.</source>
      <translation>준비되었습니다. 모델은 {device}에서 실행됩니다.</translation>
    </message>
    <message>
      <source>Choose the wheel file first.</source>
      <translation>먼저 휠 파일을 선택하세요.</translation>
    </message>
    <message>
      <source>The images share too little to measure a shift, so none was removed.</source>
      <translation>두 영상의 공통 부분이 너무 적어 어긋남을 측정하지 못했고, 보정하지 않았습니다.</translation>
    </message>
    <message>
      <source>Removed a shift between the images of {usual}, and at most {most}.</source>
      <translation>두 영상의 어긋남을 보정했습니다. 보통 {usual}, 최대 {most}입니다.</translation>
    </message>
    <message>
      <source>The images are aligned: their shift is at most {most}.</source>
      <translation>두 영상은 정합되어 있습니다. 어긋남은 최대 {most}입니다.</translation>
    </message>
    <message>
      <source>Precision, %</source>
      <translation>정밀도, %</translation>
    </message>
    <message>
      <source>Recall, %</source>
      <translation>재현율, %</translation>
    </message>
    <message>
      <source>F1, %</source>
      <translation>F1, %</translation>
    </message>
    <message>
      <source>IoU, %</source>
      <translation>IoU, %</translation>
    </message>
    <message>
      <source>False-positive rate, %</source>
      <translation>오탐률, %</translation>
    </message>
    <message>
      <source>Miss rate, %</source>
      <translation>누락률, %</translation>
    </message>
    <message>
      <source>Overall accuracy, %</source>
      <translation>전체 정확도, %</translation>
    </message>
    <message>
      <source>Kappa, %</source>
      <translation>카파, %</translation>
    </message>
    <message>
      <source>The area does not overlap {name}. Check its CRS.</source>
      <translation>영역이 {name}과(와) 겹치지 않습니다. 좌표계를 확인하세요.</translation>
    </message>
    <message>
      <source>{raster} has no CRS, so it cannot be laid over the other layer. Set its CRS.</source>
      <translation>{raster}에 좌표계가 없어 다른 레이어와 겹칠 수 없습니다. 좌표계를 지정하세요.</translation>
    </message>
    <message>
      <source>Without an area, every detection counts, and the false-positive rate, overall accuracy and kappa are unknown.</source>
      <translation>영역이 없으면 모든 탐지 결과가 포함되며 오탐률, 전체 정확도, 카파는 알 수 없습니다.</translation>
    </message>
    <message>
      <source>By area</source>
      <translation>면적 기준</translation>
    </message>
    <message>
      <source>By object</source>
      <translation>객체 기준</translation>
    </message>
    <message>
      <source>Hits</source>
      <translation>적중 수</translation>
    </message>
    <message>
      <source>False alarms</source>
      <translation>오탐 수</translation>
    </message>
    <message>
      <source>Misses</source>
      <translation>누락 수</translation>
    </message>
    <message>
      <source>Accuracy</source>
      <translation>정확도</translation>
    </message>
    <message>
      <source>Each curve follows the score threshold down to the layer’s own.</source>
      <translation>각 곡선은 점수 임계값을 레이어의 임계값까지 낮추며 그린 것입니다.</translation>
    </message>
    <message>
      <source>The field score of {name} must hold numbers.</source>
      <translation>{name}의 score 필드에는 숫자가 있어야 합니다.</translation>
    </message>
    <message>
      <source>{model} was made by a newer SlickBrick. Update the plugin to use it.</source>
      <translation>{model}은(는) 더 새로운 SlickBrick에서 만든 모델입니다. 사용하려면 플러그인을 업데이트하세요.</translation>
    </message>
    <message>
      <source>The card inside {model} is damaged ({cause}). Export the model again.</source>
      <translation>{model}의 모델 카드가 손상되었습니다({cause}). 모델을 다시 내보내세요.</translation>
    </message>
    <message>
      <source>There is no model {model}. Give the path of an ONNX file, or one of: {names}.</source>
      <translation>{model} 모델이 없습니다. ONNX 파일의 경로나 다음 중 하나를 지정하세요: {names}.</translation>
    </message>
    <message>
      <source>{model} finds building changes, not oil slicks. Choose an oil model.</source>
      <translation>{model}은(는) 유막이 아니라 건물 변화를 찾는 모델입니다. 유막 모델을 선택하세요.</translation>
    </message>
    <message>
      <source>{model} finds oil slicks, not building changes. Choose a change model.</source>
      <translation>{model}은(는) 건물 변화가 아니라 유막을 찾는 모델입니다. 변화 탐지 모델을 선택하세요.</translation>
    </message>
    <message>
      <source>Cannot read {path}: {cause}.</source>
      <translation>{path}을(를) 읽을 수 없습니다: {cause}.</translation>
    </message>
    <message>
      <source>{model} is larger than the limit of 1 GiB.</source>
      <translation>{model}의 크기가 한도인 1 GiB를 넘습니다.</translation>
    </message>
    <message>
      <source>{model} is damaged or is not a SlickBrick model: it holds no model card.</source>
      <translation>{model}에 모델 카드가 없습니다. 손상되었거나 SlickBrick 모델이 아닙니다.</translation>
    </message>
    <message>
      <source>{model} keeps its weights in other files. Export it as one file.</source>
      <translation>{model}의 가중치가 다른 파일에 들어 있습니다. 파일 하나로 내보내세요.</translation>
    </message>
    <message>
      <source>Cannot start {python}: {cause}. Choose a Python program.</source>
      <translation>{python}을(를) 시작할 수 없습니다: {cause}. Python 프로그램을 선택하세요.</translation>
    </message>
    <message>
      <source>Cannot write {path}: {cause}. Choose another file, or close the program that uses it.</source>
      <translation>{path}에 쓸 수 없습니다: {cause}. 다른 파일을 선택하거나 이 파일을 사용 중인 프로그램을 닫으세요.</translation>
    </message>
    <message>
      <source>{path} is also an input or another output of this run. Choose another file.</source>
      <translation>{path}은(는) 이번 실행의 입력이거나 다른 산출물이기도 합니다. 다른 파일을 선택하세요.</translation>
    </message>
    <message>
      <source>The coordinates of {raster} do not fit its CRS. Give the layer its true CRS.</source>
      <translation>{raster}의 좌표가 좌표계와 맞지 않습니다. 레이어에 올바른 좌표계를 지정하세요.</translation>
    </message>
    <message>
      <source>{raster} has a pixel size of zero. Georeference it again.</source>
      <translation>{raster}의 픽셀 크기가 0입니다. 지리 참조를 다시 하세요.</translation>
    </message>
    <message>
      <source>The control points of {raster} cannot place it: it needs three that are on the Earth and not in a line.</source>
      <translation>{raster}의 지상 기준점으로는 위치를 정할 수 없습니다. 지구상에 있고 한 직선 위에 있지 않은 점이 세 개 필요합니다.</translation>
    </message>
    <message>
      <source>{folder} holds no images. Check the data folder.</source>
      <translation>{folder}에 영상이 없습니다. 데이터 폴더를 확인하세요.</translation>
    </message>
    <message>
      <source>{folder} has no image named {name}.</source>
      <translation>{folder}에 이름이 {name}인 영상이 없습니다.</translation>
    </message>
    <message>
      <source>{raster} is over the limit of {limit:,} pixels for a mask. Cut it into parts.</source>
      <translation>{raster}이(가) 마스크 한도인 {limit:,}픽셀을 넘습니다. 여러 부분으로 나누세요.</translation>
    </message>
    <message>
      <source>{mask} has no CRS and differs in size from {raster}, so it has no place on it.</source>
      <translation>{mask}에 좌표계가 없고 {raster}와(과) 크기가 달라 위치를 정할 수 없습니다.</translation>
    </message>
    <message>
      <source>{name} has no georeferencing, so it cannot share a layer with other scenes.</source>
      <translation>{name}에는 지리 참조가 없어 다른 영상과 한 레이어에 담을 수 없습니다.</translation>
    </message>
    <message>
      <source>{raster} has no sea to search: it is all land or nodata. For a lake or a river, turn off the masking of land.</source>
      <translation>{raster}에는 탐색할 바다가 없습니다. 모두 육지이거나 값이 없는 픽셀입니다. 호수나 강이라면 육지 제외를 끄세요.</translation>
    </message>
    <message>
      <source>{raster} is not a colour image: it has {count} distinct band(s). Building changes need optical images with red, green and blue bands.</source>
      <translation>{raster}은(는) 컬러 영상이 아닙니다. 서로 다른 밴드가 {count}개입니다. 건물 변화 탐지에는 적색, 녹색, 청색 밴드가 있는 광학 영상이 필요합니다.</translation>
    </message>
    <message>
      <source>{option} must be one of {choices}, not {value}.</source>
      <translation>{option}은(는) {choices} 중 하나여야 합니다. 입력한 값: {value}</translation>
    </message>
    <message>
      <source>{option} must be between {minimum} and {maximum}, not {value}.</source>
      <translation>{option}은(는) {minimum} 이상 {maximum} 이하여야 합니다. 입력한 값: {value}</translation>
    </message>
    <message>
      <source>The same image was given for both dates.</source>
      <translation>두 시기에 같은 영상이 지정되었습니다.</translation>
    </message>
    <message>
      <source>{before} and {after} do not overlap where both have data. Check the images and the area of interest.</source>
      <translation>{before}와(과) {after}에는 둘 다 값이 있으면서 겹치는 부분이 없습니다. 영상과 관심 영역을 확인하세요.</translation>
    </message>
    <message>
      <source>{raster} has no CRS, so it cannot be laid over the other image. Georeference it, or set its layer's CRS.</source>
      <translation>{raster}에 좌표계가 없어 다른 영상과 겹칠 수 없습니다. 지리 참조를 하거나 레이어의 좌표계를 지정하세요.</translation>
    </message>
    <message>
      <source>{before} and {after} have no georeferencing and differ in size, so there is no telling how they overlap. Georeference them, or crop them alike.</source>
      <translation>{before}와(과) {after}은(는) 지리 참조가 없고 크기도 달라 어떻게 겹치는지 알 수 없습니다. 지리 참조를 하거나 같은 범위로 자르세요.</translation>
    </message>
    <message>
      <source>{raster} has pixels of {size} m, which cannot show buildings. Use images of {limit} m or finer.</source>
      <translation>{raster}의 픽셀 크기는 {size} m여서 건물을 구별할 수 없습니다. {limit} m 이하의 영상을 사용하세요.</translation>
    </message>
    <message>
      <source>Say which layer of {path} you mean, as {path}|layername=NAME. It has: {names}.</source>
      <translation>{path}의 어느 레이어인지 {path}|layername=NAME 형식으로 지정하세요. 레이어 목록: {names}.</translation>
    </message>
    <message>
      <source>{path} holds no polygons. Choose a polygon layer.</source>
      <translation>{path}에 폴리곤이 없습니다. 폴리곤 레이어를 선택하세요.</translation>
    </message>
    <message>
      <source>Part of {raster} cannot be read, so the file may be truncated or damaged: {cause}</source>
      <translation>{raster}의 일부를 읽을 수 없습니다. 파일이 잘렸거나 손상되었을 수 있습니다: {cause}</translation>
    </message>
    <message>
      <source>{raster} has no bands of its own. Choose one of its subdatasets: {names}</source>
      <translation>{raster} 자체에는 밴드가 없습니다. 하위 데이터셋 중 하나를 선택하세요: {names}</translation>
    </message>
    <message>
      <source>{raster} holds complex (SLC) values. Use a GRD product, or its intensity.</source>
      <translation>{raster}에는 복소수(SLC) 값이 들어 있습니다. GRD 제품이나 강도 영상을 사용하세요.</translation>
    </message>
    <message>
      <source>{raster} is over the limit of {limit:,} pixels a side. Cut it into parts.</source>
      <translation>{raster}의 한 변이 한도인 {limit:,}픽셀을 넘습니다. 여러 부분으로 나누세요.</translation>
    </message>
    <message>
      <source>{path} does not exist. Check the path.</source>
      <translation>{path} 파일이 없습니다. 경로를 확인하세요.</translation>
    </message>
    <message>
      <source>{path} cannot be opened as a raster: {cause}</source>
      <translation>{path}을(를) 래스터로 열 수 없습니다: {cause}</translation>
    </message>
    <message>
      <source>{count:,} found in {pixels:,} pixels searched, on {device}.</source>
      <translation>{pixels:,}픽셀을 탐색해 {count:,}건을 찾았습니다({device}).</translation>
    </message>
    <message>
      <source>{count:,} found in {area} km² searched, on {device}.</source>
      <translation>{area} km²를 탐색해 {count:,}건을 찾았습니다({device}).</translation>
    </message>
    <message>
      <source>The installed ONNX Runtime cannot use {device}. Choose the automatic device, or install a build for it.</source>
      <translation>설치된 ONNX Runtime은 {device}을(를) 사용할 수 없습니다. 장치를 자동으로 두거나 이 장치용 빌드를 설치하세요.</translation>
    </message>
    <message>
      <source>{model} has no output named {output}. Choose another model.</source>
      <translation>{model}에는 {output} 출력이 없습니다. 다른 모델을 선택하세요.</translation>
    </message>
    <message>
      <source>{model} does not give a score from 0 to 1 for each pixel: its output is NaN, out of range or of another shape. Train or export it again.</source>
      <translation>{model}이(가) 픽셀마다 0~1의 점수를 내지 않습니다. 출력이 NaN이거나 범위 또는 형태가 다릅니다. 다시 학습하거나 내보내세요.</translation>
    </message>
    <message>
      <source>{device} could not take {tiles} tiles at once, so the run goes on with fewer.</source>
      <translation>{device}에서 타일 {tiles}개를 한 번에 처리하지 못해 개수를 줄여 계속합니다.</translation>
    </message>
    <message>
      <source>{model} cannot run on {device}: {cause}</source>
      <translation>{model}을(를) {device}에서 실행할 수 없습니다: {cause}</translation>
    </message>
    <message>
      <source>{device} failed, so the run goes on with {other}: {cause}</source>
      <translation>{device}에서 실패하여 {other}에서 계속합니다: {cause}</translation>
    </message>
    <message>
      <source>ONNX Runtime is missing or does not load ({cause}). Install it from the SlickBrick panel in QGIS, or with pip for the command.</source>
      <translation>ONNX Runtime이 없거나 불러올 수 없습니다({cause}). QGIS의 SlickBrick 패널에서 설치하세요. 명령줄에서 쓰려면 pip로 설치하세요.</translation>
    </message>
    <message>
      <source>{path} holds several SAFE products. Choose one.</source>
      <translation>{path}에 SAFE 제품이 여러 개 있습니다. 하나를 선택하세요.</translation>
    </message>
    <message>
      <source>{path} has no measurement rasters. Download the whole product.</source>
      <translation>{path}에 관측 래스터가 없습니다. 제품 전체를 내려받으세요.</translation>
    </message>
    <message>
      <source>{path} is not a whole zip file ({cause}). Download it again.</source>
      <translation>{path}은(는) 온전한 zip 파일이 아닙니다({cause}). 다시 내려받으세요.</translation>
    </message>
    <message>
      <source>{path} is over the limit of {limit:,} files in an archive. Unzip the scene.</source>
      <translation>{path}의 파일 수가 압축 파일 한도인 {limit:,}개를 넘습니다. 압축을 풀어 사용하세요.</translation>
    </message>
    <message>
      <source>amplitude</source>
      <translation>진폭</translation>
    </message>
    <message>
      <source>power</source>
      <translation>전력</translation>
    </message>
    <message>
      <source>decibels</source>
      <translation>데시벨</translation>
    </message>
    <message>
      <source>Reading band {band} of {raster} as {scaling}.</source>
      <translation>{raster}의 {band}번 밴드를 {scaling} 값으로 읽습니다.</translation>
    </message>
    <message>
      <source>This band of {raster} is cross-polarised, where slicks hardly show. Use VV or HH.</source>
      <translation>{raster}의 이 밴드는 교차 편파여서 유막이 거의 보이지 않습니다. VV나 HH를 사용하세요.</translation>
    </message>
    <message>
      <source>{text} is not a date and time such as 2024-05-31T17:30:00.</source>
      <translation>{text}은(는) 2024-05-31T17:30:00 형식의 날짜와 시각이 아닙니다.</translation>
    </message>
    <message>
      <source>{raster} has no band {band}: it has {count}.</source>
      <translation>{raster}에는 {band}번 밴드가 없습니다. 밴드는 {count}개입니다.</translation>
    </message>
    <message>
      <source>{raster} has {count} bands that differ, like an optical image. Oil slicks need a SAR scene. If it is one, choose its VV or HH band.</source>
      <translation>{raster}에는 광학 영상처럼 서로 다른 밴드가 {count}개 있습니다. 유막 탐지에는 SAR 영상이 필요합니다. SAR 영상이 맞다면 VV나 HH 밴드를 선택하세요.</translation>
    </message>
    <message>
      <source>{raster} is over the limit of {limit:,} pixels to search. Give an area of interest.</source>
      <translation>{raster}에서 탐색할 픽셀이 한도인 {limit:,}개를 넘습니다. 관심 영역을 지정하세요.</translation>
    </message>
    <message>
      <source>The area of interest does not overlap {raster}. Check the area and its CRS.</source>
      <translation>관심 영역이 {raster}와(과) 겹치지 않습니다. 영역과 좌표계를 확인하세요.</translation>
    </message>
    <message>
      <source>The name of a shipped model, or the path of a SlickBrick ONNX file. Empty takes the default model.</source>
      <translation>내장 모델의 이름이나 SlickBrick ONNX 파일의 경로입니다. 비워 두면 기본 모델을 씁니다.</translation>
    </message>
    <message>
      <source>Score threshold</source>
      <translation>점수 임계값</translation>
    </message>
    <message>
      <source>The score that a detection needs. Lower finds more, with more false alarms. Empty takes the model's own.</source>
      <translation>탐지로 인정하는 점수입니다. 낮추면 더 많이 찾지만 오탐도 늘어납니다. 비워 두면 모델의 기본값을 씁니다.</translation>
    </message>
    <message>
      <source>Minimum area (m²)</source>
      <translation>최소 면적 (m²)</translation>
    </message>
    <message>
      <source>Smaller detections are dropped. Empty takes the model's own.</source>
      <translation>이보다 작은 탐지는 버립니다. 비워 두면 모델의 기본값을 씁니다.</translation>
    </message>
    <message>
      <source>Device</source>
      <translation>장치</translation>
    </message>
    <message>
      <source>Where the network runs. Automatic takes the best device that works.</source>
      <translation>신경망을 실행할 장치입니다. 자동으로 두면 작동하는 장치 중 가장 좋은 것을 씁니다.</translation>
    </message>
    <message>
      <source>Pixel size (m)</source>
      <translation>픽셀 크기 (m)</translation>
    </message>
    <message>
      <source>The ground size of a pixel, for an image that has no georeferencing.</source>
      <translation>지리 참조가 없는 영상에서 픽셀 하나의 지상 크기입니다.</translation>
    </message>
    <message>
      <source>Band</source>
      <translation>밴드</translation>
    </message>
    <message>
      <source>The band to search. Empty takes the co-polarised one (VV or HH).</source>
      <translation>탐색할 밴드입니다. 비워 두면 동일 편파(VV 또는 HH) 밴드를 씁니다.</translation>
    </message>
    <message>
      <source>Pixel values</source>
      <translation>픽셀 값</translation>
    </message>
    <message>
      <source>Whether the pixels are amplitude, power or decibels. Automatic tells from the values.</source>
      <translation>픽셀 값이 진폭, 전력, 데시벨 중 무엇인지 지정합니다. 자동으로 두면 값을 보고 판단합니다.</translation>
    </message>
    <message>
      <source>Mask land</source>
      <translation>육지 제외</translation>
    </message>
    <message>
      <source>Leave out land and inland water. Turn it off to search a lake or a river.</source>
      <translation>육지와 내수면을 제외합니다. 호수나 강을 탐색하려면 끄세요.</translation>
    </message>
    <message>
      <source>Land buffer (m)</source>
      <translation>육지 버퍼 (m)</translation>
    </message>
    <message>
      <source>Also leave out water within this distance of land.</source>
      <translation>육지에서 이 거리 안에 있는 수면도 제외합니다.</translation>
    </message>
    <message>
      <source>When the scene was taken, such as 2024-05-31T17:30:00, in UTC unless it names an offset. Empty takes it from the scene's name or metadata.</source>
      <translation>영상을 촬영한 시각입니다(예: 2024-05-31T17:30:00). 시차를 적지 않으면 UTC입니다. 비워 두면 영상의 이름이나 메타데이터에서 읽습니다.</translation>
    </message>
    <message>
      <source>Align the images</source>
      <translation>영상 정합</translation>
    </message>
    <message>
      <source>Measure and remove misregistration between the two dates.</source>
      <translation>두 시기 영상의 어긋남을 측정해 보정합니다.</translation>
    </message>
    <message>
      <source>Square the outlines</source>
      <translation>윤곽 직각화</translation>
    </message>
    <message>
      <source>Replace pixel outlines by straight walls and right angles, where a building has them.</source>
      <translation>벽이 곧고 모서리가 직각인 건물은 픽셀 윤곽을 그에 맞게 다듬습니다.</translation>
    </message>
    <message>
      <source>Cannot read the shoreline {path}: {cause}. Reinstall SlickBrick, or give a land layer.</source>
      <translation>해안선 자료 {path}을(를) 읽을 수 없습니다: {cause}. SlickBrick을 다시 설치하거나 육지 레이어를 지정하세요.</translation>
    </message>
    <message>
      <source>{count} were finished by an earlier run.</source>
      <translation>{count}개는 이전 실행에서 완료되었습니다.</translation>
    </message>
    <message>
      <source>{raster} could not be searched: {cause}</source>
      <translation>{raster}을(를) 탐색할 수 없습니다: {cause}</translation>
    </message>
    <message>
      <source>The labelled area is over the limit of {limit:,} pixels. Choose a smaller one.</source>
      <translation>레이블 영역이 한도인 {limit:,}픽셀을 넘습니다. 더 작은 영역을 선택하세요.</translation>
    </message>
    <message>
      <source>Give polygons of slicks, or polygons of clean sea as the area.</source>
      <translation>유막 폴리곤을 지정하거나, 깨끗한 바다의 폴리곤을 영역으로 지정하세요.</translation>
    </message>
    <message>
      <source>With no labelled area, every slick in the scenes is taken as outlined.</source>
      <translation>레이블 영역이 없으므로 영상의 모든 유막에 윤곽이 그려진 것으로 봅니다.</translation>
    </message>
    <message>
      <source>Give the earlier image, the later one, and their labels.</source>
      <translation>이전 영상, 이후 영상과 그 레이블을 지정하세요.</translation>
    </message>
    <message>
      <source>With no labelled area, only the ground between the polygons is used.</source>
      <translation>레이블 영역이 없으므로 폴리곤 사이의 영역만 사용합니다.</translation>
    </message>
    <message>
      <source>Some polygons of {name} lie on more than one scene. Add a field named scene that holds the name of each one’s scene.</source>
      <translation>{name}의 일부 폴리곤이 둘 이상의 영상에 걸쳐 있습니다. 각 폴리곤이 속한 영상의 이름을 담은 scene 필드를 추가하세요.</translation>
    </message>
    <message>
      <source>{name} has polygons of the scene {scene}, which is not among the scenes. Add it, or filter them out.</source>
      <translation>{name}에 선택하지 않은 영상 {scene}의 폴리곤이 있습니다. 그 영상을 추가하거나 해당 폴리곤을 필터로 제외하세요.</translation>
    </message>
    <message>
      <source>{folder} is not laid out as this needs: with the subfolders A, B and label for buildings, or images and masks for oil.</source>
      <translation>{folder}의 구조가 맞지 않습니다. 건물에는 하위 폴더 A, B, label이, 유막에는 images와 masks가 필요합니다.</translation>
    </message>
    <message>
      <source>Validation F1, %</source>
      <translation>검증 F1, %</translation>
    </message>
    <message>
      <source>The parent’s F1 on the same ground, %</source>
      <translation>같은 영역에서 부모 모델의 F1, %</translation>
    </message>
    <message>
      <source>{model} has F1 {ours} on the validation ground, where {parent} has {parents}.</source>
      <translation>검증 영역에서 {model}의 F1은 {ours}, {parent}의 F1은 {parents}입니다.</translation>
    </message>
    <message>
      <source>F1 by object, %</source>
      <translation>객체 기준 F1, %</translation>
    </message>
    <message>
      <source>The threshold, {threshold:.2f}, was chosen on this ground too, so expect a little less elsewhere.</source>
      <translation>임계값 {threshold:.2f}도 이 영역에서 정했으므로 다른 곳에서는 조금 낮을 수 있습니다.</translation>
    </message>
    <message>
      <source>Minutes</source>
      <translation>시간(분)</translation>
    </message>
    <message>
      <source>Loss</source>
      <translation>손실</translation>
    </message>
    <message>
      <source>Those of the imagery and labels that it learnt from.</source>
      <translation>학습에 사용한 영상과 레이블의 이용 조건을 따릅니다.</translation>
    </message>
    <message>
      <source>Trained on its owner’s imagery.</source>
      <translation>소유자의 영상으로 학습했습니다.</translation>
    </message>
    <message>
      <source>It is validated only on ground beside that which it learnt from, and may do worse than its parent elsewhere.</source>
      <translation>학습한 곳과 인접한 영역에서만 검증했으므로 다른 곳에서는 부모 모델보다 못할 수 있습니다.</translation>
    </message>
    <message>
      <source>This trains the network {network}, which cannot start from {model}. Choose another parent, or start from an encoder.</source>
      <translation>학습할 네트워크 {network}은(는) {model}에서 시작할 수 없습니다. 다른 부모 모델을 선택하거나 인코더에서 시작하세요.</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>이름</translation>
    </message>
    <message>
      <source>What the model is called. Empty names it after its file.</source>
      <translation>모델의 이름입니다. 비워 두면 파일 이름을 따릅니다.</translation>
    </message>
    <message>
      <source>How long to train. Preparing and validating come on top.</source>
      <translation>학습할 시간입니다. 준비와 검증 시간은 별도입니다.</translation>
    </message>
    <message>
      <source>Start from</source>
      <translation>시작점</translation>
    </message>
    <message>
      <source>A model learns quickest and needs no download, but passes on its terms of use. A general encoder is downloaded once, and needs more labels and time.</source>
      <translation>기존 모델은 가장 빨리 학습하고 내려받을 것이 없지만 이용 조건을 물려줍니다. 범용 인코더는 한 번 내려받으며 레이블과 시간이 더 필요합니다.</translation>
    </message>
    <message>
      <source>The model to start from and to compare with. Empty takes the shipped one.</source>
      <translation>시작점이자 비교 대상이 되는 모델입니다. 비워 두면 기본 제공 모델을 사용합니다.</translation>
    </message>
    <message>
      <source>Encoder</source>
      <translation>인코더</translation>
    </message>
    <message>
      <source>Another encoder to start from: its name in timm, or a file of weights for the network's own.</source>
      <translation>시작점으로 쓸 다른 인코더입니다. timm에서의 이름, 또는 네트워크 자체 인코더의 가중치 파일을 지정합니다.</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>시드</translation>
    </message>
    <message>
      <source>Fixes the first weights and the order of the samples.</source>
      <translation>초기 가중치와 표본의 순서를 고정합니다.</translation>
    </message>
    <message>
      <source>Steps</source>
      <translation>단계 수</translation>
    </message>
    <message>
      <source>Train for this many steps instead of minutes. On a CPU, the same seed then gives the same model.</source>
      <translation>시간 대신 이 단계 수만큼 학습합니다. CPU에서는 시드가 같으면 같은 모델이 나옵니다.</translation>
    </message>
    <message>
      <source>Network size</source>
      <translation>네트워크 크기</translation>
    </message>
    <message>
      <source>The full CADNet is the paper's. None is shipped, and it wants a GPU.</source>
      <translation>전체 CADNet은 논문의 네트워크입니다. 기본 제공되지 않으며 GPU가 필요합니다.</translation>
    </message>
    <message>
      <source>Overlap for a hit</source>
      <translation>적중으로 보는 겹침</translation>
    </message>
    <message>
      <source>A detection hits an object if their intersection over union is above this. At 0, any overlap is a hit.</source>
      <translation>탐지 결과와 객체의 IoU가 이 값보다 크면 적중입니다. 0이면 조금만 겹쳐도 적중입니다.</translation>
    </message>
    <message>
      <source>The last {count} images are kept for validation.</source>
      <translation>마지막 영상 {count}개를 검증용으로 남겨 둡니다.</translation>
    </message>
    <message>
      <source>west</source>
      <translation>서쪽</translation>
    </message>
    <message>
      <source>south</source>
      <translation>남쪽</translation>
    </message>
    <message>
      <source>east</source>
      <translation>동쪽</translation>
    </message>
    <message>
      <source>north</source>
      <translation>북쪽</translation>
    </message>
    <message>
      <source>{share:.0%} of the labelled ground, in the {side}, is kept for validation.</source>
      <translation>레이블 영역의 {side} {share:.0%}를 검증용으로 남겨 둡니다.</translation>
    </message>
    <message>
      <source>Choosing the threshold on the validation ground.</source>
      <translation>검증 영역에서 임계값을 정하는 중입니다.</translation>
    </message>
    <message>
      <source>It is no better than its parent. Try more labels or more minutes.</source>
      <translation>부모 모델보다 낫지 않습니다. 레이블이나 학습 시간을 늘려 보세요.</translation>
    </message>
    <message>
      <source>{path} must end with .onnx.</source>
      <translation>{path}은(는) .onnx로 끝나야 합니다.</translation>
    </message>
    <message>
      <source>No labelled ground lies on the imagery. Check the polygons, their CRS, and that a reviewed layer has verdicts.</source>
      <translation>영상 위에 레이블 영역이 없습니다. 폴리곤과 좌표계, 그리고 검토한 레이어에 판정이 있는지 확인하세요.</translation>
    </message>
    <message>
      <source>There is nothing to learn: no polygon lies on the imagery inside the labelled area. Of a reviewed layer, only accepted features count.</source>
      <translation>학습할 것이 없습니다. 레이블 영역 안의 영상 위에 폴리곤이 없습니다. 검토한 레이어에서는 승인한 피처만 포함됩니다.</translation>
    </message>
    <message>
      <source>Training needs {packages}, which {python} lacks. Choose another Python, or install them: in QGIS with “Set up training”, and elsewhere with SlickBrick’s train extra.</source>
      <translation>학습에 필요한 {packages}이(가) {python}에 없습니다. 다른 Python을 선택하거나 설치하세요. QGIS에서는 “학습 환경 설치”를, 그 밖에서는 SlickBrick의 train 추가 패키지를 사용합니다.</translation>
    </message>
    <message>
      <source>There is too little to learn from once a fifth is kept for validation. Label a larger area with more objects, on ground that has data and is not masked as land.</source>
      <translation>5분의 1을 검증용으로 남기면 학습할 자료가 너무 적습니다. 데이터가 있고 육지로 가려지지 않은 곳에서 더 넓은 영역과 더 많은 객체에 레이블을 지정하세요.</translation>
    </message>
    <message>
      <source>Learning from {ground:,} pixels, of which {positive:,} are outlined.</source>
      <translation>{ground:,}픽셀로 학습하며, 그중 {positive:,}픽셀이 윤곽 안에 있습니다.</translation>
    </message>
    <message>
      <source>Training on {device}.</source>
      <translation>{device}에서 학습합니다.</translation>
    </message>
    <message>
      <source>Training stopped ({cause}). Run it again to go on from its last checkpoint.</source>
      <translation>학습이 멈췄습니다({cause}). 다시 실행하면 마지막 체크포인트에서 이어서 합니다.</translation>
    </message>
    <message>
      <source>After {minutes:.1f} minutes, the loss is {loss:.3f}  {curve}</source>
      <translation>{minutes:.1f}분 후 손실은 {loss:.3f}입니다  {curve}</translation>
    </message>
    <message>
      <source>{path} is being trained already. Choose another name.</source>
      <translation>{path}은(는) 이미 학습 중입니다. 다른 이름을 선택하세요.</translation>
    </message>
    <message>
      <source>Going on with the training that was interrupted.</source>
      <translation>중단된 학습을 이어서 합니다.</translation>
    </message>
    <message>
      <source>A GeoPackage cannot hold a layer named {name}. Begin the name with a letter, and not with gpkg.</source>
      <translation>GeoPackage에는 {name}(이)라는 이름의 레이어를 담을 수 없습니다. 이름을 글자로 시작하되 gpkg로 시작하지 마세요.</translation>
    </message>
    <message>
      <source>{path} holds review verdicts or notes, which this run would destroy. Choose another output.</source>
      <translation>{path}에 검토 판정이나 메모가 들어 있어 이번 실행으로 사라질 수 있습니다. 다른 산출물을 선택하세요.</translation>
    </message>
    <message>
      <source>Cannot tell the format of {path}. End its name with one of: {endings}.</source>
      <translation>{path}의 형식을 알 수 없습니다. 파일 이름을 다음 중 하나로 끝내세요: {endings}.</translation>
    </message>
    <message>
      <source>SlickNet</source>
      <translation>SlickNet</translation>
    </message>
    <message>
      <source>Fast and supervised. It outlines slicks and passes over low wind, natural films, ships and land.</source>
      <translation>빠른 지도 학습 모델입니다. 유막의 윤곽을 그리며 저풍속 해역, 자연 유막, 선박, 육지는 걸러 냅니다.</translation>
    </message>
    <message>
      <source>For research: the SOS training data is offered for scientific purposes.</source>
      <translation>연구용: SOS 학습 자료는 학술 목적으로 제공됩니다.</translation>
    </message>
    <message>
      <source>SAR cannot prove oil. Sharp-edged calm patches, rain cells and strong natural films can be reported. Oil is not seen in calm water or a gale, nor inside a slick that covers over three quarters of a 20 km window. Sea ice and lakes are untested.</source>
      <translation>SAR로는 기름임을 입증할 수 없습니다. 경계가 뚜렷한 무풍 해역, 강우 세포, 짙은 자연 유막이 탐지될 수 있습니다. 바다가 잔잔하거나 강풍이 불 때, 또는 유막이 20 km 창의 4분의 3 이상을 덮을 때 그 안쪽에서는 기름이 보이지 않습니다. 해빙과 호수에서는 시험하지 않았습니다.</translation>
    </message>
    <message>
      <source>CC BY-SA 4.0, as third parties report it</source>
      <translation>CC BY-SA 4.0 (제3자가 밝힌 내용)</translation>
    </message>
    <message>
      <source>No licence found; mainly for scientific purposes</source>
      <translation>라이선스를 찾지 못함, 주로 학술 목적용</translation>
    </message>
    <message>
      <source>Apache 2.0; ImageNet's images are for non-commercial research</source>
      <translation>Apache 2.0, ImageNet의 이미지는 비상업적 연구용</translation>
    </message>
    <message>
      <source>Res6-Deep11</source>
      <translation>Res6-Deep11</translation>
    </message>
    <message>
      <source>Learnt from oil-free sea alone. It marks dark water that it cannot rebuild, so it finds more than SlickNet does, look-alikes included.</source>
      <translation>기름이 없는 바다만으로 학습했습니다. 복원하지 못하는 어두운 해수면을 표시하므로 SlickNet보다 더 많이 찾으며, 유사 현상도 포함됩니다.</translation>
    </message>
    <message>
      <source>CC BY-SA 4.0, as third parties report the CSIRO training data's licence. Its encoder started from ImageNet weights.</source>
      <translation>제3자가 전하는 CSIRO 학습 데이터의 라이선스에 따라 CC BY-SA 4.0입니다. 인코더는 ImageNet 가중치에서 시작했습니다.</translation>
    </message>
    <message>
      <source>It cannot tell oil from low wind or natural films, and reports both, so use it on an area of interest rather than a whole scene. It misses faint slicks.</source>
      <translation>기름을 약풍 해역이나 자연 유막과 구별하지 못하고 모두 보고하므로, 영상 전체보다는 관심 영역에 사용하십시오. 희미한 유막은 놓칩니다.</translation>
    </message>
    <message>
      <source>CADNet light</source>
      <translation>CADNet 경량</translation>
    </message>
    <message>
      <source>Finds new, demolished and modified buildings in colour images of 0.1 to 1 m.</source>
      <translation>해상도 0.1~1 m의 컬러 영상에서 신축, 철거, 변경된 건물을 찾습니다.</translation>
    </message>
    <message>
      <source>Non-commercial use only: LEVIR-CD's terms forbid commercial use of these weights.</source>
      <translation>비상업적 용도 전용: LEVIR-CD의 조건에 따라 이 가중치는 상업적으로 쓸 수 없습니다.</translation>
    </message>
    <message>
      <source>Its real change labels are all from Texas suburbs; demolitions and extensions were learnt from synthesised pairs. High-rise lean, snow, cloud, greenhouses and dense informal roofs can mislead it. It does not grade damage.</source>
      <translation>실제 변화 라벨은 모두 텍사스 교외 지역의 것이며, 철거와 증축은 합성한 영상 쌍으로 학습했습니다. 고층 건물의 기울어짐, 눈, 구름, 온실, 밀집한 비정형 지붕에서는 틀릴 수 있습니다. 피해 정도는 판정하지 않습니다.</translation>
    </message>
    <message>
      <source>Academic use only, no commercial use; Google Earth's terms</source>
      <translation>학술 용도 전용, 상업적 이용 금지, Google Earth 약관 적용</translation>
    </message>
    <message>
      <source>CC BY 4.0 by its uploader</source>
      <translation>CC BY 4.0 (게시자가 밝힌 내용)</translation>
    </message>
    <message>
      <source>Public access, citation asked for; no licence found</source>
      <translation>공개 자료, 인용 요청, 라이선스를 찾지 못함</translation>
    </message>
  </context>
</TS>
